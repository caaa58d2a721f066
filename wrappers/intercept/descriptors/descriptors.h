/* To the program's calls, defcheck's own descriptors are not open. */
#ifndef DEFCHECK_INTERCEPT_DESCRIPTORS_H
#define DEFCHECK_INTERCEPT_DESCRIPTORS_H

#include "runtime/base/private-fd.h"
#include "wrappers/intercept/intercept.h"

/* How near a new descriptor may come before the private ones move on. */
#define DC_PRIVATE_FD_MARGIN 16

#define DC_FD_IN(position) (1U << (position))

/* With DC_FD_IN for each argument that is a descriptor. */
enum dc_fd_use {
    DC_FD_ARGUMENTS = 0x1f,
    DC_FDS_IN_MEMORY = 0x20, /* poll's array, or select's sets */
    DC_MAKES_FD = 0x40,
};

extern const uint8_t dc_fd_uses[DC_SYSCALL_LIMIT];

bool dc_is_private_fd(long fd);
bool dc_look_for_private_fd(const struct dc_syscall *syscall);

/* If so, the call's performer must be dc_perform_without_private_fds. */
static inline bool dc_names_private_fd(const struct dc_syscall *syscall)
{
    unsigned uses = (unsigned long)syscall->number < DC_SYSCALL_LIMIT
                        ? dc_fd_uses[syscall->number] & ~DC_MAKES_FD
                        : 0;
    int lowest = atomic_load_explicit(&dc_lowest_private_fd, memory_order_relaxed);
    if (DC_LIKELY(!uses || (uses == DC_FD_IN(0) && (int)syscall->registers[0] < lowest)))
        return false;
    return dc_look_for_private_fd(syscall);
}

dc_syscall_performer dc_perform_without_private_fds;

void dc_make_way_for_fds(const struct dc_syscall *syscall, long result);

/* After any call. The program must find the lowest free number, however many it opens. */
static inline void dc_keep_private_fds_ahead(const struct dc_syscall *syscall, long result)
{
    unsigned long lowest = atomic_load_explicit(&dc_lowest_private_fd, memory_order_relaxed);
    if (DC_UNLIKELY(lowest - result <= DC_PRIVATE_FD_MARGIN))
        dc_make_way_for_fds(syscall, result);
}

#endif
