// An unset name, an argument that must be 0, and a filter with an unset jump.
// expect: Syscall param prctl(PR_SET_NAME).arg2 points to uninitialised
// expect: Syscall param prctl(PR_GET_NO_NEW_PRIVS).arg5 contains uninitialised
// expect: Syscall param seccomp(SECCOMP_SET_MODE_FILTER).args.filter[0].jf points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

int main(void)
{
    prctl(PR_SET_NAME, unset_text("name"));
    syscall(SYS_prctl, PR_GET_NO_NEW_PRIVS, 0, 0, 0, unset(0));
    struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    UNSET(allow.jf);
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, ~0U, &(struct sock_fprog){1, &allow});
    return 0;
}
