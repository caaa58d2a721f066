// A lock of an open file description does need its l_pid.
// expect: Syscall param fcntl(F_OFD_SETLK).arg.l_pid points to uninitialised
// expect: Syscall param fcntl(F_SETLK).arg.l_len points to uninitialised
// expect: Syscall param fcntl(F_SETFL).arg contains uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    int file = scratch();
    struct flock64 whole = {.l_type = F_WRLCK};
    UNSET(whole.l_pid);
    syscall(SYS_WIDE(fcntl, 64), file, F_OFD_SETLK, &whole);
    struct flock part = {.l_type = F_WRLCK};
    UNSET(part.l_len);
    syscall(SYS_fcntl, file, F_SETLK, &part);
    syscall(SYS_fcntl, file, F_SETFL, unset(0));
    return 0;
}
