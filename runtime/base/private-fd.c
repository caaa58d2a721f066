#include "internal/private-fd.h"

#include <fcntl.h>

#define MAX_SLOTS 16

/* Below 1024, so that the descriptor table of a small process stays small. */
#define PREFERRED_NUMBER 1000

static struct dc_private_fd *_Atomic slots[MAX_SLOTS];

static int duplicate_high(int fd)
{
    for (int lowest = PREFERRED_NUMBER; lowest > 2; lowest = lowest * 3 / 4) {
        long copy = DC_SYSCALL(SYS_fcntl, fd, F_DUPFD_CLOEXEC, lowest);
        if (!dc_failed(copy))
            return (int)copy;
    }
    return 0;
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
    if (old)
        DC_SYSCALL(SYS_close, old);
}

bool dc_private_fd_hold(struct dc_private_fd *slot, int fd)
{
    int copy = enlist(slot) ? duplicate_high(fd) : 0;
    if (copy)
        replace(slot, copy);
    return copy != 0;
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
        if (fd > 0 && slots[i]->number == fd)
            replace(slots[i], duplicate_high(fd));
}
