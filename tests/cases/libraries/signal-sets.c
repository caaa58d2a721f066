// A set that was never emptied is reported once, where libc first acts on it.
// expect: Function param sigaddset(set) points to uninitialised byte(s)
// expect: not wrong count
// stock: yes
#include "tries.h"

int main(void)
{
    sigset_t *set = fresh(sizeof *set), *result = fresh(sizeof *result), empty;
    SILENT(NEED(sigaddset(set, 0) == -1 && errno == EINVAL));
    REPORTED(sigaddset(set, SIGUSR1));
    SILENT(sigaddset(set, SIGRTMAX); sigprocmask(SIG_UNBLOCK, set, NULL));

    REPORTED(sigdelset(fresh(sizeof *set), SIGUSR1));
    REPORTED(sink = sigismember(fresh(sizeof *set), SIGUSR1));
    REPORTED(sink = sigisemptyset(fresh(sizeof *set)));

    SILENT(sigemptyset(&empty); NEED(sigismember(&empty, SIGUSR1) == 0));
    SILENT(sigorset(result, &empty, set); NEED(sigismember(result, SIGUSR1) == 1));
    REPORTED(sigandset(result, set, fresh(sizeof *set)));
    return 0;
}
