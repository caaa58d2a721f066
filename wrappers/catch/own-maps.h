/* The shadow is left out of what the program reads from its own /proc/PID/maps. */
#ifndef DEFCHECK_CATCH_OWN_MAPS_H
#define DEFCHECK_CATCH_OWN_MAPS_H

#include "catch.h"

/* The descriptor of that file that was opened last, or a number that no call names. */
extern atomic_long dc_own_maps_fd;

static inline bool dc_may_name_own_maps(const struct dc_syscall *syscall)
{
    return syscall->registers[0] == atomic_load_explicit(&dc_own_maps_fd, memory_order_relaxed);
}

/* For such a call. If it is a read of the file, makes it and is true. */
bool dc_read_own_maps(const struct dc_syscall *syscall, void *caller, long *result);

#endif
