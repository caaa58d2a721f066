/* The heap's address space, as it comes from the kernel. */
#ifndef DEFCHECK_MALLOC_REGIONS_H
#define DEFCHECK_MALLOC_REGIONS_H

#include "runtime/blocks/block.h"

/* What a page holds until it is touched. */
enum dc_backing {
    DC_BACKING_ZEROS,   /* defined */
    DC_BACKING_PATTERN, /* fresh */
    DC_BACKINGS,
};

struct dc_region {
    struct dc_span *vacancy; /* covers the region, and stands for its units that no span has */
    enum dc_backing backing;
    size_t piece; /* of its lazy fill */
    bool is_for_one_block;
    bool has_page_traits;
    struct dc_region *next_spare;
};

/* Whole units of one region. */
struct dc_extent {
    struct dc_region *region;
    uintptr_t start;
    size_t size;
};

static inline struct dc_extent dc_extent_of(const struct dc_span *span)
{
    return (struct dc_extent){span->region, span->start, span->size};
}

void dc_regions_start(void);

/* A new, untouched region of at least `size` bytes. Its size is 0 if there is no room. */
struct dc_extent dc_region_map(size_t size, enum dc_backing backing);

/* Tells the hooks, gives the pages to the kernel and leaves them as if never touched. */
void dc_region_reset(struct dc_extent extent);

/* Unmaps what has been cut off a region of `old_size`. Since the rest may be gone by now, `region`
 * is a copy of the struct. */
void dc_region_unmap(struct dc_extent tail, const struct dc_region *region, size_t old_size);

#endif
