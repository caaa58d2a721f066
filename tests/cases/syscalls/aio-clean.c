// A read stores the very bytes that its buffer held.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/aio_abi.h>

static aio_context_t context;

static long perform(int opcode, int fd, void *buffer, size_t size)
{
    struct iocb *request = FRESH(struct iocb);
    request->aio_lio_opcode = opcode;
    request->aio_fildes = fd;
    request->aio_buf = (uintptr_t)buffer;
    request->aio_nbytes = size;
    request->aio_offset = request->aio_flags = request->aio_rw_flags = request->aio_reserved2 = 0;
    struct io_event *event = FRESH(struct io_event);
    NEED(syscall(SYS_io_submit, context, 1, &request) == 1);
    NEED(syscall(SYS_io_getevents, context, 1, 1, event, NULL) == 1);
    return (long)event->res;
}

int main(void)
{
    int file = scratch();
    char *bytes = fresh(64);
    NEED(syscall(SYS_io_setup, 1, &context) == 0);
    NEED(perform(IOCB_CMD_PWRITE, file, text("a"), 1) == 1);
    FILLS(bytes, 1, perform(IOCB_CMD_PREAD, file, bytes, 64) == 1);
    FILLS(bytes, 1, perform(IOCB_CMD_PREADV, file, &(struct iovec){bytes, 64}, 1) == 1);
    return 0;
}
