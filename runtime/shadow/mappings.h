/* Which pages can be read, learnt from the kernel without ever faulting. */
#ifndef DEFCHECK_SHADOW_MAPPINGS_H
#define DEFCHECK_SHADOW_MAPPINGS_H

#include "internal/base.h"

#define DC_REMEMBERED_PAGES 1024

/* Each holds a page's address plus 1, or 0. */
extern _Atomic uintptr_t dc_readable_pages[DC_REMEMBERED_PAGES];

/* Whether dc_mark_noaccess was ever called. */
extern atomic_bool dc_any_noaccess;

static inline _Atomic uintptr_t *dc_memory_of_page(uintptr_t page)
{
    return &dc_readable_pages[page / DC_PAGE_SIZE % DC_REMEMBERED_PAGES];
}

static inline bool dc_is_known_readable(uintptr_t page)
{
    return atomic_load_explicit(dc_memory_of_page(page), memory_order_relaxed) == page + 1;
}

/* How many of the range's first bytes can be read. */
size_t dc_readable_size(uintptr_t address, size_t size);

static inline bool dc_is_readable(uintptr_t address, size_t size)
{
    return dc_readable_size(address, size) == size;
}

/* Makes a range unaddressable until it is marked or stored to. */
void dc_mark_noaccess(uintptr_t address, size_t size);

#endif
