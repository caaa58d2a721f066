// What main returns to libc is the argument of exit_group. What it returns to the program is not.
// expect: Syscall param exit_group(status) contains uninitialised byte(s)
// expect: ERROR SUMMARY: 1 errors
#include "tries.h"

int main(void)
{
    static int (*volatile again)(void) = main, depth;
    if (!depth++)
        again();
    return (int)undefined(0);
}
