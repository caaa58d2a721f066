// Unset and freed buffers, an unset time, and unset reserved words.
// expect: Syscall param io_uring_enter(IORING_OP_WRITE).addr points to uninitialised
// expect: Syscall param io_uring_enter(IORING_OP_WRITEV).addr[1].iov_base points to uninitialised
// expect: Syscall param io_uring_enter(IORING_OP_READ).addr points to unaddressable
// expect: Syscall param io_uring_enter(IORING_OP_TIMEOUT).addr.tv_nsec points to uninitialised
// expect: Syscall param io_uring_setup(params).resv points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "ring.h"

int main(void)
{
    struct ring ring = make_ring(0);
    int file = scratch();
    struct iovec vector[] = {{"set", 3}, {fresh(16), 16}};
    queue(&ring, request(IORING_OP_WRITE, file, fresh(16), 16));
    perform(&ring, request(IORING_OP_WRITEV, file, vector, 2));

    char *freed = fresh(16);
    free(freed);
    perform(&ring, request(IORING_OP_READ, scratch(), freed, 16));
    /* The pattern is negative, so the kernel refuses it and does not wait. */
    struct __kernel_timespec time;
    time.tv_sec = 0;
    perform(&ring, request(IORING_OP_TIMEOUT, -1, &time, 1));

    struct io_uring_params setup = {0};
    UNSET(setup.resv);
    syscall(SYS_io_uring_setup, 1, &setup);
    return 0;
}
