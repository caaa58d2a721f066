// vmsplice reads or fills its buffers, by which end of the pipe it is given.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    int ends[2], file = scratch();
    NEED(pipe(ends) == 0 && write(file, "data", 4) == 4);
    struct iovec from = {text("data"), 4}, to = {fresh(64), 64};
    FILLS(to.iov_base, 4, vmsplice(ends[1], &from, 1, 0) == 4 && vmsplice(ends[0], &to, 1, 0) == 4);
    FILLS(to.iov_base, 4, preadv(file, &to, 1, 0) == 4);

    loff_t *offset = FRESH(loff_t);
    *offset = 0;
    NEED(splice(file, offset, ends[1], NULL, 2, 0) == 2 && *offset == 2);
    NEED(copy_file_range(file, offset, scratch(), NULL, 2, 0) == 2 && *offset == 4);
    NEED(posix_fadvise(file, 0, 0, POSIX_FADV_NORMAL) == 0 && fallocate(file, 0, 0, 8) == 0);
    NEED(sync_file_range(file, 0, 0, 0) == 0 && fsync(file) == 0);
    return 0;
}
