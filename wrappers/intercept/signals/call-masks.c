/* The calls that wait under a mask of their own, which a handler that ends the wait inherits. */
#include "signals.h"

#include "runtime/shadow/addressable.h"

#include <linux/io_uring.h>

/* Where a call has no register left for the size, it points at a struct that starts with this. */
static uintptr_t pointer_at(long address)
{
    uintptr_t pointer = 0;
    return address && dc_read_safely(&pointer, address, sizeof pointer) ? pointer : 0;
}

static uintptr_t mask_address(const struct dc_syscall *syscall)
{
    const long *r = syscall->registers;
    switch (dc_general_call(syscall->number)) {
    case SYS_rt_sigsuspend:
        return r[0];
    case SYS_ppoll:
        return r[3];
    case SYS_epoll_pwait:
    case SYS_epoll_pwait2:
        return r[4];
    case SYS_pselect6:
    case SYS_io_pgetevents:
        return pointer_at(r[5]);
    case SYS_io_uring_enter:
        return r[3] & IORING_ENTER_EXT_ARG ? pointer_at(r[4]) : (uintptr_t)r[4];
    default:
        return 0;
    }
}

bool dc_mask_of_call(const struct dc_syscall *syscall, uint64_t *mask)
{
    uintptr_t address = mask_address(syscall);
    return address && dc_read_safely(mask, address, sizeof *mask);
}
