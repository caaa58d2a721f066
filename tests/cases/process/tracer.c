// A program that traces its children sees their own signals and no others.
// expect: clean
// stock: only
// needs: x86_64
#include "process.h"

#include <sys/ptrace.h>

static void expect_stop_then_exit(pid_t child)
{
    int status;
    NEED(waitpid(child, &status, 0) == child && WIFSTOPPED(status) && WSTOPSIG(status) == SIGUSR1);
    NEED(ptrace(PTRACE_CONT, child, 0, 0) == 0 && status_of(child) == 0);
}

int main(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(ptrace(PTRACE_TRACEME, 0, 0, 0) != 0 || raise(SIGUSR1) != 0);
    expect_stop_then_exit(child);

    int ends[2];
    char byte;
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    child = fork();
    if (child == 0)
        _exit(write(ends[0], "r", 1) != 1 || read(ends[0], &byte, 1) != 1 || raise(SIGUSR1) != 0);
    NEED(read(ends[1], &byte, 1) == 1 && ptrace(PTRACE_SEIZE, child, 0, 0) == 0);
    NEED(write(ends[1], "g", 1) == 1);
    expect_stop_then_exit(child);
    return 0;
}
