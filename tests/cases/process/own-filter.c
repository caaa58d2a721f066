// The program's seccomp filters judge its own calls, and leave the checks free to report.
// expect: Syscall param write(buf)
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
#include "process.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#define ON(number, action) \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)

static void emulate(int number, siginfo_t *info, void *frame)
{
    ucontext_t *context = frame;
    long result = number == SIGSYS && info->si_syscall == SYS_getppid ? info->si_errno : -1;
#ifdef __x86_64__
    context->uc_mcontext.gregs[REG_RAX] = result;
#else
    context->uc_mcontext.arm_r0 = result;
#endif
}

static void confine(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        ON(SYS_getppid, SECCOMP_RET_TRAP | 42),
        ON(SYS_chdir, SECCOMP_RET_ERRNO | EMLINK),
        ON(SYS_write, SECCOMP_RET_ALLOW),
        ON(SYS_memfd_create, SECCOMP_RET_ALLOW),
        ON(SYS_rt_sigreturn, SECCOMP_RET_ALLOW),
        ON(SYS_exit_group, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    NEED(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    NEED(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

int main(void)
{
    NEED(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0);
    pid_t child = fork();
    if (child == 0) {
        confine();
        _exit(umask(0) > 0777);
    }
    NEED(status_of(child) == 128 + SIGSYS);

    int fd = scratch();
    child = fork();
    if (child == 0) {
        NEED(prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT, 0, 0, 0) == 0);
        syscall(SYS_exit, write(fd, "text", 4));
    }
    NEED(status_of(child) == 4);

    struct sigaction action = {.sa_sigaction = emulate, .sa_flags = SA_SIGINFO};
    NEED(sigaction(SIGSYS, &action, NULL) == 0);
    free(fresh(1));
    confine();
    NEED(getppid() == 42 && bare_syscall(SYS_getppid, 0, 0, 0) == 42);
    NEED(chdir("/") == -1 && errno == EMLINK);
    trapped_bug();
    return 0;
}
