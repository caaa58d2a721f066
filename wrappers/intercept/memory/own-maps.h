/* The shadow is left out of what the program reads from its own /proc/PID/maps. */
#ifndef DEFCHECK_INTERCEPT_MEMORY_OWN_MAPS_H
#define DEFCHECK_INTERCEPT_MEMORY_OWN_MAPS_H

#include "wrappers/intercept/intercept.h"

/* The descriptor of that file that was opened last, or a number that no call names. */
extern atomic_long dc_own_maps_fd;

static inline bool dc_may_name_own_maps(const struct dc_syscall *syscall)
{
    return syscall->registers[0] == atomic_load_explicit(&dc_own_maps_fd, memory_order_relaxed);
}

/* For such a call. If it is a read of the file, makes it and is true. */
bool dc_read_own_maps(const struct dc_syscall *syscall, void *caller, long *result);

/* For open and openat, where the shadow lies among the addresses that the program could use. */
dc_syscall_performer dc_perform_open;

#endif
