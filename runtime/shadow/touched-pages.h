/* Which pages were ever touched, from the kernel's page map. Without it, all may have been. */
#ifndef DEFCHECK_SHADOW_TOUCHED_PAGES_H
#define DEFCHECK_SHADOW_TOUCHED_PAGES_H

#include "runtime/base/base.h"

enum dc_page_use {
    DC_PAGE_UNTOUCHED,
    DC_PAGE_SHARED, /* still or for good a page of its file */
    DC_PAGE_PRIVATE,
};

/* Negative if there is none, or if it does not pay for a range of this size. */
long dc_page_map_open(size_t size);
void dc_page_map_close(long page_map);

void dc_page_map_read(long page_map, uintptr_t start, size_t pages, uint8_t *uses);

typedef void dc_range_visitor(uintptr_t start, uintptr_t end, void *context);

void dc_for_each_touched_part(uintptr_t start, uintptr_t end, dc_range_visitor *visit,
                              void *context);

#endif
