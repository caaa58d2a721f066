// A handler saves its context to a file, while a register happens to hold the pattern.
// expect: clean
// stock: yes
// needs: kernel
#include "unset.h"
#include <ucontext.h>

static void save_context(int number, siginfo_t *info, void *context)
{
    emit(&((ucontext_t *)context)->uc_mcontext, sizeof(mcontext_t));
}

int main(void)
{
    long unset = 0;
    struct sigaction action = {.sa_sigaction = save_context, .sa_flags = SA_SIGINFO};
    NEED(sigaction(SIGUSR1, &action, NULL) == 0);
    put_unset(&unset, 0, sizeof unset);
    NEED(syscall(SYS_kill, getpid(), SIGUSR1, unset, unset, unset, unset) == 0);
    return 0;
}
