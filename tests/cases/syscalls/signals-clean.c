// The kernel reads 8 bytes of a set, half of a value, and only the flags of a disabled stack.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <sys/signalfd.h>

int main(void)
{
    sigset_t *set = FRESH(sigset_t), *old = FRESH(sigset_t);
    memset(set, 0, 8);
    sigaddset(set, SIGUSR1);
    FILLS(old, 8, syscall(SYS_rt_sigprocmask, SIG_BLOCK, set, old, 8) == 0);
    NEED(signalfd(-1, set, 0) >= 0);

    siginfo_t *sent = FRESH(siginfo_t), *received = FRESH(siginfo_t);
    sent->si_errno = 0;
    sent->si_code = SI_QUEUE;
    sent->si_pid = getpid();
    sent->si_uid = getuid();
    sent->si_int = 7;
    WRITES(*received, syscall(SYS_rt_sigqueueinfo, getpid(), SIGUSR1, sent) == 0 &&
                          syscall(SYS_rt_sigtimedwait, set, received, NULL, 8) == SIGUSR1);
    FILLS(old, 8, sigpending(old) == 0);

    stack_t *stack = FRESH(stack_t), *old_stack = FRESH(stack_t);
    stack->ss_flags = SS_DISABLE;
    WRITES(*old_stack, sigaltstack(stack, old_stack) == 0);
    return 0;
}
