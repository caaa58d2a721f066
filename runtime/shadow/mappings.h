/* Which pages can be read, learnt from the kernel without ever faulting. */
#ifndef DEFCHECK_SHADOW_MAPPINGS_H
#define DEFCHECK_SHADOW_MAPPINGS_H

#include "internal/base.h"

/* How many of the range's first bytes can be read. */
size_t dc_readable_size(uintptr_t address, size_t size);

static inline bool dc_is_readable(uintptr_t address, size_t size)
{
    return dc_readable_size(address, size) == size;
}

/* Makes a range unaddressable until it is marked or stored to. */
void dc_mark_noaccess(uintptr_t address, size_t size);

#endif
