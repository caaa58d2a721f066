// A subreaper that has called setuid and has no children gets ECHILD from a wait for any kind of
// child.
// expect: clean
// stock: yes
// needs: kernel
#include "case.h"
#include <sys/prctl.h>

int main(void)
{
    NEED(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0 && setuid(getuid()) == 0);
    alarm(5);
    return !(waitpid(-1, NULL, __WALL) == -1 && errno == ECHILD);
}
