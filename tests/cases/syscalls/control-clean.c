// prctl, seccomp and the calls of one processor ignore what a command does not use.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/seccomp.h>
#include <sys/prctl.h>
#ifdef __x86_64__
#include <asm/prctl.h>
#endif

int main(void)
{
    char *name = fresh(16);
    NEED(syscall(SYS_prctl, PR_SET_NAME, text("name"), unset(0), unset(0), unset(0)) == 0);
    FILLS(name, 16, prctl(PR_GET_NAME, name) == 0);
    NEED(syscall(SYS_prctl, PR_GET_DUMPABLE, unset(0), unset(0), unset(0), unset(0)) >= 0);
    int *number = FRESH(int);
    WRITES(*number, prctl(PR_GET_PDEATHSIG, number) == 0);

    struct seccomp_notif_sizes *sizes = FRESH(struct seccomp_notif_sizes);
    WRITES(*sizes, syscall(SYS_seccomp, SECCOMP_GET_NOTIF_SIZES, 0, sizes) == 0);
    NEED(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_LOG, NULL) < 0);

#ifdef __x86_64__
    unsigned long *base = FRESH(unsigned long);
    WRITES(*base, syscall(SYS_arch_prctl, ARCH_GET_FS, base) == 0);
#else
    NEED(syscall(__ARM_NR_get_tls) == (long)__builtin_thread_pointer());
    NEED(syscall(__ARM_NR_cacheflush, name, name + 16, 0) == 0);
#endif
    return 0;
}
