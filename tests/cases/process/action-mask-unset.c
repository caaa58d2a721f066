// A handler is set with a mask that nobody initialised.
// expect: Syscall param rt_sigaction(act).sa_mask
#include "process.h"

int main(void)
{
    struct sigaction action;
    action.sa_handler = SIG_IGN;
    action.sa_flags = 0;
    NEED(sigaction(SIGUSR1, &action, NULL) == 0);
    return 0;
}
