// A subreaper does not inherit the reporter that its child needs.
// expect: ERROR SUMMARY: 1 errors
// stock: yes
// needs: kernel
#include "case.h"
#include <sys/prctl.h>

int main(void)
{
    NEED(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    pid_t child = fork();
    if (child == 0)
        _exit(write(scratch(), fresh(64), 64) != 64);
    NEED(waitpid(-1, NULL, __WALL) == child);
    NEED(waitpid(-1, NULL, __WALL) == -1 && errno == ECHILD);
    return 0;
}
