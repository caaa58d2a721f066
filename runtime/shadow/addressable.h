/* Which pages can be read, learnt from the kernel without ever faulting. */
#ifndef DEFCHECK_SHADOW_ADDRESSABLE_H
#define DEFCHECK_SHADOW_ADDRESSABLE_H

#include "runtime/base/base.h"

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

/* Longer ranges are probed at their ends, and only tested for holes in between. */
#define DC_MAX_PROBED_PAGES 32

typedef void dc_reader(uintptr_t start, uintptr_t end, void *context);

void dc_read_through_long(uintptr_t address, size_t size, dc_reader *read, void *context);

/* Lets `read` go through a range that was found readable, until it meets a page that is not. */
static inline __attribute__((always_inline)) void dc_read_through(uintptr_t address, size_t size,
                                                                  dc_reader *read, void *context)
{
    if (DC_LIKELY(size <= DC_MAX_PROBED_PAGES * DC_PAGE_SIZE))
        read(address, address + size, context);
    else
        dc_read_through_long(address, size, read, context);
}

/* Makes a range unaddressable until it is marked again. */
void dc_mark_noaccess(uintptr_t address, size_t size);

/* Whether the byte has such a mark on the stack, and has changed since. */
bool dc_frame_was_reused(uintptr_t address);

/* Copies the program's memory; false, instead of a fault, if it cannot be read. */
bool dc_read_safely(void *to, uintptr_t from, size_t size);

/* The range was just mapped, or is about to be unmapped: all that was known of it is void. */
void dc_mapping_replaced(uintptr_t address, size_t size);

/* The kernel has dropped the pages' contents. */
void dc_mapping_zeroed(uintptr_t address, size_t size);

/* The pages may have become unreadable. */
void dc_mapping_protected(uintptr_t address, size_t size);

/* They may do so at any time, as when another process truncates their file. */
void dc_mapping_turned_fickle(uintptr_t address, size_t size);
bool dc_mapping_is_fickle(uintptr_t address);

#endif
