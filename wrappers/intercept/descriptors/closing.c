/* Calls that close or replace descriptors. To the program, defcheck's own are not open. */
#include "descriptors.h"

#include "runtime/errors/lifecycle.h"
#include "runtime/process/memory-owner.h"
#include "wrappers/engine/wrap.h"

#include <errno.h>
#include <linux/close_range.h>

#define MAX_TAKEN 4

/* A vfork child cannot move our descriptors, so those whose numbers it takes are lost to it. */
static _Thread_local struct {
    long process;
    size_t count;
    int fds[MAX_TAKEN];
} taken;

bool dc_is_private_fd(long argument)
{
    int fd = (int)argument;
    if (fd < dc_lowest_private_fd || dc_private_fd_next(fd) != fd)
        return false;
    for (size_t i = 0; i < taken.count; i++)
        if (taken.fds[i] == fd)
            return taken.process != DC_SYSCALL(SYS_getpid);
    return true;
}

static void give_up_number(int fd)
{
    if (dc_owns_memory()) {
        dc_reports_exclude(dc_private_fd_vacate, fd);
        return;
    }
    long process = DC_SYSCALL(SYS_getpid);
    taken.count = taken.process == process ? taken.count : 0;
    taken.process = process;
    if (taken.count < MAX_TAKEN)
        taken.fds[taken.count++] = fd;
}

/* A vfork child has descriptors of its own, but what is known of them is its parent's. */
static void forget(unsigned first, unsigned last)
{
    if (dc_owns_memory())
        dc_forget_fds(first, last);
}

static long perform_close(const struct dc_syscall *syscall, void *caller)
{
    unsigned fd = syscall->registers[0];
    if (dc_is_private_fd(fd))
        return -EBADF;
    /* Before the call: once it returns, another thread may already have the number. */
    forget(fd, fd);
    return dc_perform(syscall, caller);
}

static long close_part(const struct dc_syscall *syscall, void *caller, unsigned first,
                       unsigned last)
{
    struct dc_syscall part = *syscall;
    part.registers[0] = (long)first;
    part.registers[1] = (long)last;
    long result = dc_perform(&part, caller);
    if (result == 0)
        forget(first, last);
    return result;
}

static long perform_close_range(const struct dc_syscall *syscall, void *caller)
{
    unsigned first = syscall->registers[0];
    unsigned last = syscall->registers[1];
    if (first > last || syscall->registers[2] & CLOSE_RANGE_CLOEXEC)
        return dc_perform(syscall, caller);
    for (int kept; (kept = dc_private_fd_next(first)) > 0 && (unsigned)kept <= last;) {
        long result = (unsigned)kept > first ? close_part(syscall, caller, first, kept - 1) : 0;
        if (result != 0 || (unsigned)kept == last)
            return result;
        first = kept + 1;
    }
    return close_part(syscall, caller, first, last);
}

static long perform_dup2(const struct dc_syscall *syscall, void *caller)
{
    unsigned from = syscall->registers[0];
    unsigned to = syscall->registers[1];
    if (dc_is_private_fd(from))
        return -EBADF;
    if (dc_is_private_fd(to))
        give_up_number((int)to);
    long result = dc_perform(syscall, caller);
    if (!dc_failed(result) && from != to)
        forget(to, to);
    return result;
}

DC_PERFORMS(SYS_close, perform_close);
DC_PERFORMS(SYS_close_range, perform_close_range);
DC_PERFORMS(SYS_dup2, perform_dup2);
DC_PERFORMS(SYS_dup3, perform_dup2);
