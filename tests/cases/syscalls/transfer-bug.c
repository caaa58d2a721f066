// Unset data and offsets.
// expect: Syscall param vmsplice(iov)[0].iov_base points to uninitialised
// expect: Syscall param splice(off_in) points to uninitialised
// expect: Syscall param pwrite64(buf) points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    int ends[2], file = scratch();
    NEED(pipe(ends) == 0);
    vmsplice(ends[1], &(struct iovec){fresh(16), 16}, 1, 0);
    loff_t offset = 0;
    UNSET(offset);
    splice(file, &offset, ends[1], NULL, 1, SPLICE_F_NONBLOCK);
    pwrite(file, fresh(16), 16, 0);
    return 0;
}
