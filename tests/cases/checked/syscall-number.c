// The number given to syscall() is an argument like the others.
// expect: Syscall param (syscallno) contains uninitialised byte(s)
// expect: ERROR SUMMARY: 1 errors
#include "tries.h"

int main(void)
{
    NEED(syscall(SYS_getpid, undefined(0)) == getpid());
    NEED(syscall(undefined(SYS_getpid)) == getpid());
    return 0;
}
