/* Calls that name one of defcheck's descriptors get the kernel's answer for a closed one. */
#include "descriptors.h"

#include "runtime/errors/lifecycle.h"
#include "runtime/process/memory-owner.h"
#include "runtime/shadow/addressable.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/select.h>

/* Above the highest limit that the kernel allows. */
#define NEVER_OPEN INT_MAX

#define SELECT_SETS 3
#define POLLED_AT_ONCE 64

static bool is_fcntl(long number)
{
    return dc_general_call(number) == SYS_fcntl;
}

static bool is_poll(long number)
{
    return number == SYS_poll || dc_general_call(number) == SYS_ppoll;
}

/* Whether F_DUPFD might have chosen a private number. */
static bool duplicates_nearby(const struct dc_syscall *syscall)
{
    const long *r = syscall->registers;
    return is_fcntl(syscall->number) && ((int)r[1] == F_DUPFD || (int)r[1] == F_DUPFD_CLOEXEC) &&
           (int)r[2] >= dc_lowest_private_fd - DC_PRIVATE_FD_MARGIN;
}

static unsigned private_arguments(const struct dc_syscall *syscall)
{
    unsigned found = 0, uses = dc_fd_uses[syscall->number] & DC_FD_ARGUMENTS;
    if (is_fcntl(syscall->number))
        uses = DC_FD_IN(0);
    if (syscall->number == DC_SYS_MMAP && syscall->registers[3] & MAP_ANONYMOUS)
        return 0;
    for (size_t i = 0; uses >> i; i++)
        if (uses & DC_FD_IN(i) && dc_is_private_fd(syscall->registers[i]))
            found |= DC_FD_IN(i);
    return found;
}

static bool polls_private_fd(uintptr_t array, size_t count)
{
    struct pollfd some[POLLED_AT_ONCE];
    int lowest = dc_lowest_private_fd;
    for (size_t taken; count; count -= taken, array += sizeof some) {
        taken = dc_min(count, DC_COUNT(some));
        if (!dc_read_safely(some, array, taken * sizeof *some))
            return false;
        for (size_t i = 0; i < taken; i++)
            if (some[i].fd >= lowest && dc_is_private_fd(some[i].fd))
                return true;
    }
    return false;
}

static bool selects_private_fd(const long *r)
{
    if ((int)r[0] <= dc_lowest_private_fd)
        return false;
    for (int fd = 0; (fd = dc_private_fd_next(fd + 1)) > 0 && fd < (int)r[0];)
        for (size_t set = 1; set <= SELECT_SETS; set++) {
            uint8_t bits;
            if (r[set] && dc_read_safely(&bits, r[set] + fd / CHAR_BIT, 1) &&
                bits >> fd % CHAR_BIT & 1)
                return true;
        }
    return false;
}

bool dc_look_for_private_fd(const struct dc_syscall *syscall)
{
    const long *r = syscall->registers;
    if (!(dc_fd_uses[syscall->number] & DC_FDS_IN_MEMORY))
        return private_arguments(syscall) || duplicates_nearby(syscall);
    return is_poll(syscall->number) ? polls_private_fd(r[0], (unsigned)r[1])
                                    : selects_private_fd(r);
}

static long perform_poll(const struct dc_syscall *syscall, void *caller)
{
    struct pollfd *programs = (struct pollfd *)syscall->registers[0];
    size_t count = (unsigned)syscall->registers[1], size = count * sizeof *programs;
    struct pollfd *copy = dc_pages_map(size);
    if (!copy)
        return -ENOMEM;
    struct dc_syscall changed = *syscall;
    if (dc_read_safely(copy, (uintptr_t)programs, size)) {
        changed.registers[0] = (long)copy;
        for (size_t i = 0; i < count; i++)
            copy[i].fd = dc_is_private_fd(copy[i].fd) ? NEVER_OPEN : copy[i].fd;
    }
    long result = dc_perform(&changed, caller);
    for (size_t i = 0; !dc_failed(result) && i < count; i++)
        programs[i].revents = copy[i].revents;
    dc_pages_unmap(copy, size);
    return result;
}

/* Asked about a descriptor that is truly closed, the kernel says which error comes first. */
static long refuse_select(const struct dc_syscall *syscall, void *caller)
{
    uint8_t set[FD_SETSIZE / CHAR_BIT] = {0};
    int closed = (int)dc_min(dc_lowest_private_fd, FD_SETSIZE) - 1;
    if (DC_SYSCALL(SYS_fcntl, closed, F_GETFD) != -EBADF)
        return -EBADF;
    set[closed / CHAR_BIT] = 1 << closed % CHAR_BIT;
    const long *r = syscall->registers;
    return dc_perform(&(struct dc_syscall){.number = syscall->number,
                                           .registers = {closed + 1, (long)set, 0, 0, r[4], r[5]}},
                      caller);
}

static long duplicate_to_lowest_free(const struct dc_syscall *syscall, void *caller)
{
    long copy = dc_perform(syscall, caller);
    int skipped = dc_private_fd_next((unsigned)syscall->registers[2]);
    if (skipped < 0 || (copy < skipped && copy != -EMFILE) || !dc_owns_memory())
        return copy;
    dc_reports_exclude(dc_private_fd_vacate, skipped);
    DC_SYSCALL(SYS_close, copy);
    return dc_perform(syscall, caller);
}

long dc_perform_without_private_fds(const struct dc_syscall *syscall, void *caller)
{
    if (dc_fd_uses[syscall->number] & DC_FDS_IN_MEMORY)
        return is_poll(syscall->number) ? perform_poll(syscall, caller)
                                        : refuse_select(syscall, caller);
    unsigned found = private_arguments(syscall);
    if (!found)
        return duplicate_to_lowest_free(syscall, caller);
    struct dc_syscall changed = *syscall;
    for (size_t i = 0; found >> i; i++)
        if (found & DC_FD_IN(i))
            changed.registers[i] = NEVER_OPEN;
    return dc_perform(&changed, caller);
}

void dc_make_way_for_fds(const struct dc_syscall *syscall, long result)
{
    if (result > 0 && (unsigned long)syscall->number < DC_SYSCALL_LIMIT &&
        dc_fd_uses[syscall->number] & DC_MAKES_FD && dc_owns_memory())
        dc_reports_exclude(dc_private_fds_move_beyond, (int)result + DC_PRIVATE_FD_MARGIN);
}
