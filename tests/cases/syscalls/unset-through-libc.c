// Unset scalars that libc's own functions pass on, or that the stand-in of sigaction copies.
// expect: not wrong count
// expect: Syscall param ptrace(PTRACE_CONT).data contains uninitialised
// expect: Syscall param semctl(
// expect: Syscall param getpriority(who)
// expect: sa_flags points to uninitialised
// needs: kernel
#include "tries.h"
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/sem.h>

int main(void)
{
    REPORTED(ptrace(PTRACE_CONT, getpid(), 0L, (long)undefined(0)));
    REPORTED(ptrace(PTRACE_CONT, undefined(getpid()), 0L, 0L));
    SILENT(ptrace(PTRACE_CONT, getpid(), (long)undefined(0), 0L));
    SILENT(ptrace(PTRACE_PEEKDATA, getpid(), &sink, (long)undefined(0)));
    REPORTED(semctl(-1, undefined(0), GETVAL));
    REPORTED(semctl(-1, 0, SETVAL, undefined(0)));
    SILENT(semctl(-1, undefined(0), IPC_RMID));
    REPORTED(getpriority(PRIO_PROCESS, undefined(0)));
    SILENT(getpriority(PRIO_PROCESS, 0));

    struct sigaction *action = fresh(sizeof *action);
    action->sa_handler = SIG_IGN;
    sigemptyset(&action->sa_mask);
    REPORTED(sigaction(SIGUSR1, action, NULL));
    return 0;
}
