/* Free neighbours of the same wear are joined into runs, which are binned by size. */
#include "extents.h"

#include "cache-hooks.h"
#include "heap-lock.h"

#define STEP_BITS 3
#define STEPS (1U << STEP_BITS)
#define BINS (STEPS * (sizeof(size_t) == 8 ? 46 : 15))

/* A bin also holds runs that are a little too small. */
#define TRIES_IN_BIN 8

/* Kept for a run's first unit. That of its last has the extent and the wear too. */
struct run {
    struct dc_extent extent;
    enum dc_wear wear;
    struct run *next, **link;
};

static struct dc_heap_lock lock;
static struct dc_sparse run_by_unit;
static struct run *bins[DC_BACKINGS][DC_WEARS][BINS];
static atomic_size_t dirty_bytes;

void dc_extents_start(void)
{
    dc_heap_lock_across_forks(&lock);
}

size_t dc_dirty_bytes(void)
{
    return dirty_bytes;
}

/* There are STEPS bins to each power of two. */
static size_t bin_of(size_t size)
{
    size_t units = size / DC_SPAN_UNIT, halvings = 0;
    for (; units >= 2 * (size_t)STEPS; units /= 2)
        halvings++;
    return halvings * STEPS + units;
}

static struct run *run_at(uintptr_t address)
{
    return dc_sparse_make(&run_by_unit, address / DC_SPAN_UNIT, sizeof(struct run));
}

static uintptr_t end_of(struct dc_extent extent)
{
    return extent.start + extent.size;
}

static void add_run(struct dc_extent extent, enum dc_wear wear)
{
    if (!extent.size)
        return;
    struct run **bin = &bins[extent.region->backing][wear][bin_of(extent.size)];
    struct run *run = run_at(extent.start);
    *run_at(end_of(extent) - 1) = *run = (struct run){extent, wear, *bin, bin};
    if (*bin)
        (*bin)->link = &run->next;
    *bin = run;
    dirty_bytes += wear == DC_DIRTY ? extent.size : 0;
}

static struct dc_extent remove_run(struct run *run)
{
    struct dc_extent extent = run->extent;
    *run->link = run->next;
    if (run->next)
        run->next->link = run->link;
    dirty_bytes -= run->wear == DC_DIRTY ? extent.size : 0;
    run->extent.region = run_at(end_of(extent) - 1)->extent.region = NULL;
    return extent;
}

/* The run of the region and the wear that starts or ends at the address's unit, or NULL. */
static struct run *neighbour(uintptr_t address, const struct dc_region *region, enum dc_wear wear)
{
    const struct run *edge = run_at(address);
    return edge->extent.region == region && edge->wear == wear ? run_at(edge->extent.start) : NULL;
}

static struct dc_extent join_neighbours(struct dc_extent extent, enum dc_wear wear)
{
    struct run *below = neighbour(extent.start - 1, extent.region, wear);
    struct run *above = neighbour(end_of(extent), extent.region, wear);
    size_t size_below = below ? remove_run(below).size : 0;
    extent.start -= size_below;
    extent.size += size_below + (above ? remove_run(above).size : 0);
    return extent;
}

static struct run *find_run(struct run **bins_of_kind, size_t size)
{
    for (size_t bin = bin_of(size); bin < BINS; bin++) {
        struct run *run = bins_of_kind[bin];
        for (size_t tries = 0; run && tries < TRIES_IN_BIN; run = run->next, tries++)
            if (run->extent.size >= size)
                return run;
    }
    return NULL;
}

/* From the low end, so that a block has room to grow in place. */
static struct dc_extent carve(struct dc_extent from, size_t size, size_t alignment,
                              enum dc_wear wear)
{
    struct dc_extent taken = {from.region, dc_round_up(from.start, alignment), size};
    add_run((struct dc_extent){from.region, from.start, taken.start - from.start}, wear);
    add_run((struct dc_extent){from.region, end_of(taken), end_of(from) - end_of(taken)}, wear);
    return taken;
}

struct dc_extent dc_extent_take(size_t size, size_t alignment, enum dc_backing backing,
                                enum dc_wear wear)
{
    struct dc_extent extent = {0};
    size_t padded;
    if (__builtin_add_overflow(size, alignment - DC_SPAN_UNIT, &padded) || padded > PTRDIFF_MAX)
        return extent;
    dc_heap_lock(&lock);
    struct run *run = find_run(bins[backing][wear], padded);
    if (run)
        extent = carve(remove_run(run), size, alignment, wear);
    dc_heap_unlock(&lock);
    if (run || wear == DC_DIRTY || !(extent = dc_region_map(padded, backing)).size)
        return extent;
    dc_heap_lock(&lock);
    extent = carve(extent, size, alignment, wear);
    dc_heap_unlock(&lock);
    return extent;
}

bool dc_extent_take_next(struct dc_extent extent, size_t size)
{
    dc_heap_lock(&lock);
    struct run *run = neighbour(end_of(extent), extent.region, DC_UNTOUCHED);
    bool fits = run && run->extent.size >= size;
    if (fits)
        carve(remove_run(run), size, DC_SPAN_UNIT, DC_UNTOUCHED);
    dc_heap_unlock(&lock);
    return fits;
}

void dc_extent_keep(struct dc_extent extent, enum dc_wear wear)
{
    dc_span_publish(extent.start, extent.size, extent.region->vacancy);
    dc_heap_lock(&lock);
    add_run(join_neighbours(extent, wear), wear);
    dc_heap_unlock(&lock);
}

static bool can_be_unmapped(struct dc_extent extent)
{
    const struct dc_span *whole = extent.region->vacancy;
    return end_of(extent) == whole->start + whole->size &&
           (extent.start == whole->start || extent.region->is_for_one_block);
}

static void unmap_or_join(struct dc_extent extent)
{
    dc_heap_lock(&lock);
    extent = join_neighbours(extent, DC_UNTOUCHED);
    struct dc_region region = *extent.region;
    size_t old_size = region.vacancy->size;
    bool unmaps = can_be_unmapped(extent);
    if (unmaps)
        region.vacancy->size -= extent.size;
    else
        add_run(extent, DC_UNTOUCHED);
    dc_heap_unlock(&lock);
    if (unmaps)
        dc_region_unmap(extent, &region, old_size);
}

void dc_extent_give_up(struct dc_extent extent, enum dc_wear wear)
{
    bool is_whole_region = extent.size == extent.region->vacancy->size;
    if (!is_whole_region && wear == DC_DIRTY && !dc_hooks_hear_of_discards()) {
        dc_extent_keep(extent, wear);
        return;
    }
    dc_span_publish(extent.start, extent.size, extent.region->vacancy);
    if (!is_whole_region && wear == DC_DIRTY)
        dc_region_reset(extent);
    unmap_or_join(extent);
}

static struct dc_extent take_largest_dirty(void)
{
    struct dc_extent extent = {0};
    dc_heap_lock(&lock);
    for (size_t bin = BINS; !extent.size && bin-- > 0;)
        for (size_t backing = 0; !extent.size && backing < DC_BACKINGS; backing++)
            if (bins[backing][DC_DIRTY][bin])
                extent = remove_run(bins[backing][DC_DIRTY][bin]);
    dc_heap_unlock(&lock);
    return extent;
}

void dc_extents_trim(size_t limit)
{
    while (dirty_bytes > limit && dc_hooks_hear_of_discards()) {
        struct dc_extent extent = take_largest_dirty();
        if (extent.size)
            dc_extent_give_up(extent, DC_DIRTY);
    }
}
