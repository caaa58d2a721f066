#include "patches.h"

#include "cache-hooks.h"
#include "page-traits.h"
#include "regions.h"

#include "runtime/shadow/locked-pages.h"
#include "runtime/shadow/touched-pages.h"

#include <string.h>
#include <sys/mman.h>

#define NOT_THE_FILES (DC_PAGE_PATCHED | DC_PAGE_REMAPPED)

/* In a larger copy, the pages that were never touched become zeros, and so defined. */
#define LARGEST_FULL_COPY ((size_t)4 << 20)

/* Each costs two mappings. There cannot be many of the size that is always allowed. */
#define MAX_STATE_PATCHES 4096
#define ALWAYS_REMAPPED ((size_t)16 << 20)
#define SELDOM_REFILLED ((size_t)1 << 20)

static atomic_uint state_patches;

/* Acts on pages of the file that have the same traits. */
typedef void run_visitor(uintptr_t start, size_t size, unsigned traits);

static bool for_each_unpatched(uintptr_t start, size_t size, run_visitor *visit)
{
    bool any = false;
    for (uintptr_t limit = start + dc_heap_covered(start, size), end; start < limit; start = end) {
        const struct dc_span *span = dc_span_at(start);
        end = dc_min(limit, span->start + span->size);
        if (span->region->backing != DC_BACKING_PATTERN)
            continue;
        end = dc_end_of_like_pages(start, end, ~0U);
        unsigned traits = dc_page_traits(start);
        any |= !(traits & NOT_THE_FILES);
        if (visit && !(traits & NOT_THE_FILES))
            visit(start, end - start, traits);
    }
    return any;
}

static long map_zeros(uintptr_t address, size_t size, int flags)
{
    return DC_SYSCALL(DC_SYS_MMAP, address, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | flags, -1);
}

static void finish_patch(uintptr_t start, size_t size, unsigned traits, bool was_locked)
{
    dc_page_traits_set(start, size, DC_PAGE_PATCHED, DC_PAGE_PATCHED);
    dc_page_traits_apply(start, size, traits);
    if (was_locked)
        dc_lock_pages(start, size, true);
}

/* Pages with other traits than their neighbours' are a mapping of their own anyway. */
static bool is_affordable(uintptr_t start, size_t size, unsigned traits)
{
    return !dc_patches_are_exhausted() || traits ||
           (dc_page_traits(start - DC_PAGE_SIZE) | dc_page_traits(start + size)) & DC_PAGE_PATCHED;
}

static void patch_with_zeros(uintptr_t start, size_t size, unsigned traits)
{
    bool was_locked = dc_has_locked_pages(start, size);
    if (is_affordable(start, size, traits) && !dc_failed(map_zeros(start, size, MAP_FIXED)))
        finish_patch(start, size, traits, was_locked);
}

static void write_zeros(uintptr_t start, size_t size, unsigned traits)
{
    if (!traits)
        memset((void *)start, 0, size);
}

static void copy_part(uintptr_t start, uintptr_t end, void *distance)
{
    memcpy((void *)(start + *(uintptr_t *)distance), (const void *)start, end - start);
}

static void patch_with_copy(uintptr_t start, size_t size, unsigned traits)
{
    long copy = map_zeros(0, size, 0);
    if (dc_failed(copy))
        return;
    bool was_locked = dc_has_locked_pages(start, size);
    if (traits & DC_PAGE_GUARD)
        DC_SYSCALL(SYS_madvise, start, size, DC_MADV_GUARD_REMOVE);
    if (traits & DC_PAGE_KEY)
        DC_SYSCALL(SYS_pkey_mprotect, start, size, PROT_READ, 0);
    else if (traits & PROT_READ)
        DC_SYSCALL(SYS_mprotect, start, size, PROT_READ);
    uintptr_t distance = (uintptr_t)copy - start;
    if (size <= LARGEST_FULL_COPY)
        copy_part(start, start + size, &distance);
    else
        dc_for_each_touched_part(start, start + size, copy_part, &distance);
    dc_hooks_tell(start, size);
    if (!dc_failed(
            DC_SYSCALL(SYS_mremap, copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start))) {
        finish_patch(start, size, traits, was_locked);
        return;
    }
    /* The hook has discarded the contents. */
    DC_SYSCALL(SYS_mprotect, start, size, PROT_READ | PROT_WRITE);
    memcpy((void *)start, (const void *)copy, size);
    DC_SYSCALL(SYS_munmap, copy, size);
    dc_page_traits_apply(start, size, traits);
}

void dc_patch_with_zeros(uintptr_t start, size_t size)
{
    for_each_unpatched(start, size, patch_with_zeros);
}

void dc_zero_unpatched(uintptr_t start, size_t size)
{
    for_each_unpatched(start, size, write_zeros);
}

void dc_patch_with_copy(uintptr_t start, size_t size)
{
    for_each_unpatched(start, size, patch_with_copy);
}

void dc_patch_as_one(uintptr_t start, size_t size)
{
    if (!size || dc_heap_covered(start, size) < size ||
        dc_span_at(start)->region->backing != DC_BACKING_PATTERN)
        return;
    unsigned traits = dc_page_traits(start);
    if (!(traits & DC_PAGE_REMAPPED) &&
        dc_end_of_like_pages(start, start + size, ~(unsigned)DC_PAGE_PATCHED) == start + size)
        patch_with_copy(start, size, traits);
}

bool dc_has_unpatched_pages(uintptr_t start, size_t size)
{
    return for_each_unpatched(start, size, NULL);
}

bool dc_may_remap_states(uintptr_t address, size_t size)
{
    struct dc_span *span = dc_span_at(address);
    /* These were written at once, and soon will be again. */
    if (span && span->region && (!span->is_large || span->filled_size) && size < SELDOM_REFILLED)
        return false;
    if (!span || !span->region || !span->is_large || !span->region->piece ||
        size >= ALWAYS_REMAPPED || dc_page_traits(address) & DC_PAGE_PATCHED)
        return true;
    if (state_patches >= MAX_STATE_PATCHES)
        return false;
    state_patches++;
    span->state_patches++;
    return true;
}

void dc_state_patches_end(struct dc_span *span)
{
    state_patches -= atomic_exchange(&span->state_patches, 0);
}
