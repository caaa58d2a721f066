/* The free units of all regions. Spans of every size class and large blocks draw on them. */
#ifndef DEFCHECK_MALLOC_EXTENTS_H
#define DEFCHECK_MALLOC_EXTENTS_H

#include "regions.h"

enum dc_wear {
    DC_UNTOUCHED, /* as the region's backing says, and out of memory */
    DC_DIRTY,
    DC_WEARS,
};

void dc_extents_start(void);

/* The extent's size is 0 if there is no room. Only for untouched ones does the heap grow. */
struct dc_extent dc_extent_take(size_t size, size_t alignment, enum dc_backing backing,
                                enum dc_wear wear);

/* Takes the `size` bytes that follow the extent, if they are free and untouched. */
bool dc_extent_take_next(struct dc_extent extent, size_t size);

/* The pages stay as they are. */
void dc_extent_keep(struct dc_extent extent, enum dc_wear wear);

/* The pages go to the kernel, through the hooks. */
void dc_extent_give_up(struct dc_extent extent, enum dc_wear wear);

size_t dc_dirty_bytes(void);

/* Gives dirty extents up until at most `limit` bytes of them are left. */
void dc_extents_trim(size_t limit);

#endif
