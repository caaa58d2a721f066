#include "locked-pages.h"

#include <errno.h>
#include <sys/mman.h>

static atomic_int future_flags;

/* Locked while the flags hold. munlockall and fork end both, whether or not they are caught. */
static _Alignas(DC_PAGE_SIZE) char token[DC_PAGE_SIZE];

bool dc_has_locked_pages(uintptr_t start, size_t size)
{
    return DC_SYSCALL(SYS_msync, start, size, MS_INVALIDATE) == -EBUSY;
}

long dc_future_locks_set(int flags)
{
    long result = flags & MCL_FUTURE ? DC_SYSCALL(SYS_mlock, token, sizeof token) : 0;
    future_flags = result == 0 && flags & MCL_FUTURE ? flags & ~MCL_CURRENT : 0;
    return result;
}

int dc_future_locks(void)
{
    int flags = future_flags;
    return flags && dc_has_locked_pages((uintptr_t)token, sizeof token) ? flags : 0;
}

long dc_lock_pages(uintptr_t start, size_t size, bool makes_resident)
{
    long result = DC_SYSCALL(SYS_mlock2, start, size, MLOCK_ONFAULT);
    if ((result == 0 && makes_resident) || result == -ENOSYS)
        DC_SYSCALL(SYS_mlock, start, size);
    return result == -ENOSYS ? 0 : result;
}

bool dc_lock_new_pages(uintptr_t start, size_t size)
{
    int flags = dc_future_locks();
    return !flags || dc_lock_pages(start, size, !(flags & MCL_ONFAULT)) == 0;
}
