// A lock needs no l_pid, and many commands of fcntl take no argument.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    int *ends = fresh(2 * sizeof *ends), file = scratch();
    FILLS(ends, 2 * sizeof *ends, pipe(ends) == 0 && close(ends[0]) == 0 && close(ends[1]) == 0);
    NEED(syscall(SYS_fcntl, file, F_GETFL, unset(0)) >= 0);

    struct flock64 *lock = FRESH(struct flock64);
    lock->l_type = F_WRLCK;
    lock->l_whence = SEEK_SET;
    lock->l_start = lock->l_len = 0;
    NEED(syscall(SYS_WIDE(fcntl, 64), file, F_SETLK64, lock) == 0);
    NEED(syscall(SYS_WIDE(fcntl, 64), file, F_GETLK64, lock) == 0 && lock->l_type == F_UNLCK);

    struct f_owner_ex *owner = FRESH(struct f_owner_ex);
    WRITES(*owner, fcntl(file, F_GETOWN_EX, owner) == 0);
    NEED(dup3(file, 90, 0) == 90 && close_range(90, 95, 0) == 0);
    return 0;
}
