#include "private-fd.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/resource.h>

#define MAX_SLOTS 16
#define FDS_TO_CLOSE_SINGLY 4096

/* Below 1024, so that the descriptor table of a small process stays small. */
#define PREFERRED_NUMBER 1000

static struct dc_private_fd *_Atomic slots[MAX_SLOTS];
static int preferred_number = PREFERRED_NUMBER;

atomic_int dc_lowest_private_fd = INT_MAX;

/* Goes beyond the program's soft limit if it must: an open descriptor may lie there. */
static int duplicate_from(int fd, int lowest)
{
    long copy = DC_SYSCALL(SYS_fcntl, fd, F_DUPFD_CLOEXEC, lowest);
    struct rlimit64 limit = {0};
    if (dc_failed(copy) && DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_NOFILE, NULL, &limit) == 0 &&
        limit.rlim_cur < limit.rlim_max) {
        struct rlimit64 raised = {limit.rlim_max, limit.rlim_max};
        DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_NOFILE, &raised);
        copy = DC_SYSCALL(SYS_fcntl, fd, F_DUPFD_CLOEXEC, lowest);
        DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_NOFILE, &limit);
    }
    return dc_failed(copy) ? 0 : (int)copy;
}

static int duplicate_high(int fd, int wanted)
{
    int copy = 0;
    for (int lowest = wanted; !copy && lowest > 2; lowest = lowest / 4 * 3)
        copy = duplicate_from(fd, lowest);
    return copy;
}

static bool enlist(struct dc_private_fd *slot)
{
    for (size_t i = 0; i < MAX_SLOTS; i++) {
        struct dc_private_fd *found = NULL;
        if (atomic_compare_exchange_strong(&slots[i], &found, slot) || found == slot)
            return true;
    }
    return false;
}

static void replace(struct dc_private_fd *slot, int number)
{
    int old = atomic_exchange(&slot->number, number);
    int lowest = dc_private_fd_next(0);
    dc_lowest_private_fd = lowest < 0 ? INT_MAX : lowest;
    if (old)
        DC_SYSCALL(SYS_close, old);
}

bool dc_private_fd_hold(struct dc_private_fd *slot, int fd)
{
    bool is_open = !dc_failed(DC_SYSCALL(SYS_fcntl, fd, F_GETFD));
    int copy = is_open && enlist(slot) ? duplicate_high(fd, preferred_number) : 0;
    if (copy)
        replace(slot, copy);
    return copy != 0;
}

void dc_private_fd_adopt(struct dc_private_fd *slot, int fd)
{
    if (fd > 0 && !slot->number && DC_SYSCALL(SYS_fcntl, fd, F_SETFD, FD_CLOEXEC) == 0 &&
        enlist(slot))
        replace(slot, fd);
}

void dc_private_fd_close(struct dc_private_fd *slot)
{
    replace(slot, 0);
}

int dc_private_fd_next(unsigned from)
{
    int next = -1;
    for (size_t i = 0; i < MAX_SLOTS && slots[i]; i++) {
        int number = slots[i]->number;
        if (number && (unsigned)number >= from && (next < 0 || number < next))
            next = number;
    }
    return next;
}

void dc_private_fd_vacate(int fd)
{
    for (size_t i = 0; i < MAX_SLOTS && slots[i]; i++)
        if (fd > 0 && slots[i]->number == fd) {
            int copy = duplicate_from(fd, fd + 1);
            replace(slots[i], copy ? copy : duplicate_high(fd, fd / 4 * 3));
        }
}

void dc_private_fds_move_beyond(int fd)
{
    struct rlimit64 limit = {0};
    DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_NOFILE, NULL, &limit);
    if (limit.rlim_max <= (uint64_t)fd + 2 * MAX_SLOTS)
        return;
    uint64_t highest = limit.rlim_max - MAX_SLOTS, doubled = 2 * (uint64_t)fd + 2 * MAX_SLOTS;
    preferred_number = (int)(doubled < highest ? doubled : highest);
    for (size_t i = 0; i < MAX_SLOTS && slots[i]; i++) {
        int number = slots[i]->number;
        int copy =
            number && number < preferred_number ? duplicate_from(number, preferred_number) : 0;
        if (copy)
            replace(slots[i], copy);
    }
}

void dc_close_all_fds(void)
{
    if (dc_failed(DC_SYSCALL(SYS_close_range, 0, UINT_MAX)))
        for (int fd = 0; fd < FDS_TO_CLOSE_SINGLY; fd++)
            DC_SYSCALL(SYS_close, fd);
}
