// A set that was never emptied, and other unset fields.
// expect: Syscall param rt_sigprocmask(set) points to uninitialised
// expect: Syscall param rt_sigaction(act).sa_flags points to uninitialised
// expect: Syscall param sigaltstack(ss).ss_flags points to uninitialised
// expect: Syscall param rt_sigqueueinfo(info).si_code points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, FRESH(sigset_t), NULL, 8);
    struct {
        unsigned long handler, flags, restorer;
        char mask[8];
    } action = {(unsigned long)SIG_IGN};
    UNSET(action.flags);
    syscall(SYS_rt_sigaction, SIGUSR1, &action, NULL, 8);

    stack_t stack = {.ss_sp = fresh(1 << 16), .ss_size = 1 << 16};
    UNSET(stack.ss_flags);
    sigaltstack(&stack, NULL);
    siginfo_t info = {.si_code = SI_QUEUE};
    UNSET(info.si_code);
    syscall(SYS_rt_sigqueueinfo, getpid(), SIGUSR1, &info);
    return 0;
}
