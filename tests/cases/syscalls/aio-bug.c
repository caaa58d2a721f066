// An unset context, offset and buffer.
// expect: Syscall param io_setup(ctx_idp) points to uninitialised
// expect: Syscall param io_submit(iocbpp)[0].aio_offset points to uninitialised
// expect: Syscall param io_submit(iocbpp)[0].aio_buf points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/aio_abi.h>

int main(void)
{
    aio_context_t context = 0;
    UNSET(context);
    NEED(syscall(SYS_io_setup, 1, &context) == 0);
    struct iocb request = {.aio_lio_opcode = IOCB_CMD_PWRITE,
                           .aio_fildes = scratch(),
                           .aio_buf = (uintptr_t)fresh(16),
                           .aio_nbytes = 16};
    UNSET(request.aio_offset);
    NEED(syscall(SYS_io_submit, context, 1, &(struct iocb *){&request}) == 1);
    return 0;
}
