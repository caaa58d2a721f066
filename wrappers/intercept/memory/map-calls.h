/* What the files that perform calls on the address space share. */
#ifndef DEFCHECK_INTERCEPT_MEMORY_MAP_CALLS_H
#define DEFCHECK_INTERCEPT_MEMORY_MAP_CALLS_H

#include "wrappers/intercept/intercept.h"

static inline size_t dc_whole_pages(long size)
{
    return dc_round_up(size, DC_PAGE_SIZE);
}

/* For a call whose first argument is an address, which may be the shadow's. */
dc_syscall_performer dc_perform_on_pages;

#endif
