// What the kernel writes for a handler is defined, even on a stack of fresh heap memory.
// expect: clean
#include "process.h"

static void inspect(int number, siginfo_t *info, void *frame)
{
    const ucontext_t *context = frame;
    use(info, sizeof *info);
    use(&context->uc_mcontext, sizeof context->uc_mcontext);
    sink = info->si_signo == number;
}

int main(void)
{
    stack_t stack = {.ss_sp = fresh(1 << 16), .ss_size = 1 << 16};
    struct sigaction action = {.sa_sigaction = inspect, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    NEED(sigaltstack(&stack, NULL) == 0 && sigaction(SIGUSR1, &action, NULL) == 0);
    NEED(raise(SIGUSR1) == 0 && sink == 1);
    return 0;
}
