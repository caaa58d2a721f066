// sigaction gives back what the program set, whatever came before it.
// expect: clean
// stock: yes
#include "process.h"

#define ASKED_FLAGS (SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER | SA_RESETHAND)

static void informed(int number, siginfo_t *info, void *context)
{
    sink = number + !info + !context + is_blocked(number);
}

static struct sigaction action_of(int number)
{
    struct sigaction action;
    NEED(sigaction(number, NULL, &action) == 0);
    return action;
}

static void check(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigaddset(&action.sa_mask, SIGWINCH);
    NEED(sigaction(number, &action, NULL) == 0);
    action = action_of(number);
    NEED(action.sa_handler == handler && (int)(action.sa_flags & ASKED_FLAGS) == flags);
    NEED(sigismember(&action.sa_mask, SIGWINCH) && !sigismember(&action.sa_mask, SIGHUP));
}

int main(void)
{
    const int numbers[] = {SIGUSR1, SIGSEGV, SIGSYS, SIGURG};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        int number = numbers[i];
        NEED(action_of(number).sa_handler == SIG_DFL && action_of(number).sa_flags == 0);
        check(number, (void (*)(int))(void *)informed, SA_SIGINFO | SA_ONSTACK);
        check(number, SIG_IGN, 0);
        check(number, SIG_DFL, SA_RESTART);
        check(number, (void (*)(int))(void *)informed,
              (int)(SA_SIGINFO | SA_NODEFER | SA_RESETHAND));
        NEED(raise(number) == 0 && sink == number && action_of(number).sa_handler == SIG_DFL);
    }
    return 0;
}
