/* Regions grow with the heap, so that their number does not, and nor does that of mappings. */
#include "regions.h"

#include "cache-hooks.h"
#include "heap-lock.h"
#include "page-traits.h"

#include "runtime/shadow/addressable.h"
#include "runtime/shadow/lazy-fill.h"
#include "runtime/shadow/state.h"

#include <string.h>
#include <sys/mman.h>

#define SMALLEST_REGION ((size_t)4 << 20)
#define LARGEST_SHARED_REGION ((size_t)(sizeof(void *) == 8 ? 1024 : 16) << 20)
#define GROWTH_DIVISOR 8

static struct dc_heap_lock lock;
static struct dc_region *spare_regions;
static atomic_size_t mapped_bytes[DC_BACKINGS];

void dc_regions_start(void)
{
    dc_heap_lock_across_forks(&lock);
}

/* Without MAP_NORESERVE, so that the kernel refuses what it would refuse libc. */
static long map_zeros(uintptr_t address, size_t size, int flags)
{
    return DC_SYSCALL(DC_SYS_MMAP, address, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | flags, -1);
}

static uintptr_t map_units(size_t size)
{
    long mapped = map_zeros(0, size + DC_SPAN_UNIT, 0);
    if (dc_failed(mapped))
        return 0;
    uintptr_t start = dc_round_down((uintptr_t)mapped + DC_SPAN_UNIT, DC_SPAN_UNIT);
    size_t head = start - (uintptr_t)mapped;
    DC_SYSCALL(SYS_munmap, mapped, head);
    if (head < DC_SPAN_UNIT)
        DC_SYSCALL(SYS_munmap, (start + size), DC_SPAN_UNIT - head);
    return start;
}

static struct dc_region *new_region(void)
{
    dc_heap_lock(&lock);
    struct dc_region *region = spare_regions;
    if (region)
        spare_regions = region->next_spare;
    dc_heap_unlock(&lock);
    if (region || !(region = dc_allocate_forever(sizeof *region)))
        return region;
    region->vacancy = dc_span_create(0);
    return region->vacancy ? region : NULL;
}

static void keep_as_spare(struct dc_region *region)
{
    dc_heap_lock(&lock);
    region->next_spare = spare_regions;
    spare_regions = region;
    dc_heap_unlock(&lock);
}

static size_t reserve_lazy_fill(size_t size)
{
    if (dc_patches_abound())
        return 0;
    dc_heap_lock(&lock);
    size_t piece = dc_lazy_fill_reserve(size, mapped_bytes[DC_BACKING_PATTERN] + size);
    dc_heap_unlock(&lock);
    return piece;
}

static struct dc_extent map_exactly(size_t size, enum dc_backing backing, bool is_for_one_block)
{
    uintptr_t start = map_units(size);
    struct dc_region *region = start ? new_region() : NULL;
    size_t piece = region && backing == DC_BACKING_PATTERN ? reserve_lazy_fill(size) : 0;
    if (!region || (backing == DC_BACKING_PATTERN && !piece)) {
        if (region)
            keep_as_spare(region);
        if (start)
            DC_SYSCALL(SYS_munmap, start, size);
        return (struct dc_extent){0};
    }
    struct dc_span *vacancy = region->vacancy;
    *region = (struct dc_region){vacancy, backing, piece, is_for_one_block, false, NULL};
    vacancy->start = vacancy->base = start;
    vacancy->size = vacancy->slot_size = size;
    vacancy->has_protected_pages = true; /* as far as anybody knows */
    if (piece)
        dc_lazy_fill(start, size, piece);
    else
        dc_states_discard(start, size);
    dc_span_publish(start, size, vacancy);
    mapped_bytes[backing] += size;
    return (struct dc_extent){region, start, size};
}

struct dc_extent dc_region_map(size_t size, enum dc_backing backing)
{
    size_t usual = dc_round_up(mapped_bytes[backing] / GROWTH_DIVISOR, SMALLEST_REGION);
    usual = dc_min(dc_max(usual, SMALLEST_REGION), LARGEST_SHARED_REGION);
    struct dc_extent extent = {0};
    if (size <= usual / 4)
        extent = map_exactly(usual, backing, false);
    return extent.size ? extent : map_exactly(size, backing, true);
}

void dc_region_reset(struct dc_extent extent)
{
    dc_hooks_tell(extent.start, extent.size);
    if (extent.region->has_page_traits)
        dc_page_traits_forget(extent.start, extent.size);
    if (extent.region->backing == DC_BACKING_PATTERN) {
        dc_lazy_fill(extent.start, extent.size, extent.region->piece);
        return;
    }
    if (dc_failed(map_zeros(extent.start, extent.size, MAP_FIXED)))
        memset((void *)extent.start, 0, extent.size);
    dc_states_discard(extent.start, extent.size);
    dc_states_give_pages_back(extent.start, extent.size);
}

/* The states go first: once they are unmapped, another thread may own them.
 */
void dc_region_unmap(struct dc_extent tail, const struct dc_region *region, size_t old_size)
{
    if (region->has_page_traits)
        dc_page_traits_forget(tail.start, tail.size);
    if (region->piece)
        dc_lazy_fill_shrink(old_size, old_size - tail.size, region->piece);
    mapped_bytes[region->backing] -= tail.size;
    dc_span_publish(tail.start, tail.size, NULL);
    dc_states_discard(tail.start, tail.size);
    dc_hooks_unmap(tail.start, tail.size);
    dc_mapping_protected(tail.start, tail.size);
    if (tail.size == old_size)
        keep_as_spare(tail.region);
}
