#include "page-traits.h"

#include "cache-hooks.h"
#include "regions.h"

#include "runtime/shadow/locked-pages.h"

#include <sys/mman.h>

#define READ_WRITE (PROT_READ | PROT_WRITE)
#define MAY_FAULT (PROT_READ | DC_PAGE_DONTFORK | DC_PAGE_GUARD | DC_PAGE_REMAPPED | DC_PAGE_KEY)

#define MANY_PATCHES 4096
#define MAX_PATCHES 8192

static const struct {
    unsigned trait;
    int advice, opposite;
} advice_of_traits[] = {
    {DC_PAGE_DONTFORK, MADV_DONTFORK, MADV_DOFORK},
    {DC_PAGE_DONTDUMP, MADV_DONTDUMP, MADV_DODUMP},
    {DC_PAGE_WIPEONFORK, MADV_WIPEONFORK, MADV_KEEPONFORK},
    {DC_PAGE_HUGE, MADV_HUGEPAGE, MADV_NOHUGEPAGE},
    {DC_PAGE_GUARD, DC_MADV_GUARD_INSTALL, DC_MADV_GUARD_REMOVE},
};

static struct dc_sparse traits_by_page;
static atomic_long patches;

bool dc_patches_abound(void)
{
    return patches >= MANY_PATCHES;
}

bool dc_patches_are_exhausted(void)
{
    return patches >= MAX_PATCHES;
}

unsigned dc_page_traits(uintptr_t page)
{
    const uint16_t *traits = dc_sparse_find(&traits_by_page, page / DC_PAGE_SIZE, sizeof *traits);
    return traits ? *traits : 0;
}

uintptr_t dc_end_of_like_pages(uintptr_t start, uintptr_t limit, unsigned mask)
{
    unsigned traits = dc_page_traits(start) & mask;
    while (start < limit && (dc_page_traits(start) & mask) == traits)
        start += DC_PAGE_SIZE;
    return start;
}

size_t dc_heap_covered(uintptr_t start, size_t size)
{
    size_t covered = 0;
    for (const struct dc_span *span;
         covered < size && (span = dc_span_at(start + covered)) && span->region;)
        covered = span->start + span->size - start;
    return dc_min(covered, size);
}

static bool is_patched(uintptr_t page)
{
    return dc_page_traits(page) & DC_PAGE_PATCHED;
}

static void change(uintptr_t start, size_t size, unsigned mask, unsigned wanted)
{
    for (uintptr_t page = start; page < start + size; page += DC_PAGE_SIZE) {
        unsigned old = dc_page_traits(page), new = (old & ~mask) | wanted;
        if (new == old)
            continue;
        *(uint16_t *)dc_sparse_make(&traits_by_page, page / DC_PAGE_SIZE, sizeof(uint16_t)) =
            (uint16_t)new;
        if ((old ^ new) & DC_PAGE_PATCHED) {
            long runs = 1 - is_patched(page - DC_PAGE_SIZE) - is_patched(page + DC_PAGE_SIZE);
            if (runs)
                patches += new &DC_PAGE_PATCHED ? runs : -runs;
        }
    }
}

void dc_pages_unwatch(uintptr_t start, size_t size)
{
    for (uintptr_t at = start, end = start + dc_heap_covered(start, size); at < end;) {
        struct dc_span *span = dc_span_at(at);
        span->is_unwatched = true;
        at = span->start + span->size;
    }
}

void dc_pages_unwatch_unless_in_block(uintptr_t start, size_t size)
{
    struct dc_block block;
    if (dc_block_at(start, &block) && size > dc_block_bytes_from(&block, start))
        dc_pages_unwatch(start, size);
}

void dc_page_traits_set(uintptr_t start, size_t size, unsigned mask, unsigned traits)
{
    size = dc_heap_covered(start, size);
    if (traits & (MAY_FAULT | PROT_WRITE | DC_PAGE_WIPEONFORK))
        dc_pages_unwatch_unless_in_block(start, size);
    for (uintptr_t at = start; traits && at < start + size;) {
        struct dc_span *span = dc_span_at(at);
        span->region->has_page_traits = true;
        if (traits & ~DC_PAGE_PATCHED)
            span->was_advised = true;
        if (traits & MAY_FAULT)
            span->has_protected_pages = true;
        span->used_size = dc_max(span->used_size, dc_min(start + size - span->start, span->size));
        at = span->start + span->size;
    }
    change(start, size, mask, traits);
}

void dc_page_traits_forget(uintptr_t start, size_t size)
{
    change(start, size, ~0U, 0);
}

void dc_page_traits_apply(uintptr_t start, size_t size, unsigned traits)
{
    int protection = (int)(traits & DC_PAGE_PROTECTION) ^ READ_WRITE;
    if (traits & DC_PAGE_KEY)
        DC_SYSCALL(SYS_pkey_mprotect, start, size, protection, traits >> DC_PAGE_KEY_SHIFT);
    else if (protection != READ_WRITE)
        DC_SYSCALL(SYS_mprotect, start, size, protection);
    for (size_t i = 0; i < DC_COUNT(advice_of_traits); i++)
        if (traits & advice_of_traits[i].trait)
            DC_SYSCALL(SYS_madvise, start, size, advice_of_traits[i].advice);
}

/* A child lacks the pages that were kept from it. */
static bool is_missing(uintptr_t start, size_t size, unsigned traits)
{
    return traits & DC_PAGE_DONTFORK && DC_SYSCALL(SYS_msync, start, size, MS_ASYNC) != 0;
}

/* In place where it can be, for the pages may still be registered with a device. */
static void undo(uintptr_t start, size_t size, unsigned traits)
{
    bool replaces = traits & DC_PAGE_REMAPPED || is_missing(start, size, traits);
    if (replaces) {
        dc_hooks_tell(start, size);
        DC_SYSCALL(DC_SYS_MMAP, start, size, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
                   -1);
    } else {
        if (traits & DC_PAGE_KEY)
            DC_SYSCALL(SYS_pkey_mprotect, start, size, READ_WRITE, 0);
        else if (traits & DC_PAGE_PROTECTION)
            DC_SYSCALL(SYS_mprotect, start, size, READ_WRITE);
        for (size_t i = 0; i < DC_COUNT(advice_of_traits); i++)
            if (traits & advice_of_traits[i].trait)
                DC_SYSCALL(SYS_madvise, start, size, advice_of_traits[i].opposite);
        if (traits & DC_PAGE_MLOCKED)
            DC_SYSCALL(SYS_munlock, start, size);
    }
    dc_lock_new_pages(start, size);
    bool is_patch = replaces && dc_span_at(start)->region->backing == DC_BACKING_PATTERN;
    change(start, size, ~(unsigned)DC_PAGE_PATCHED, is_patch ? DC_PAGE_PATCHED : 0);
}

void dc_page_traits_undo(uintptr_t start, size_t size)
{
    uintptr_t limit = dc_round_down(start + size, DC_PAGE_SIZE);
    for (uintptr_t at = dc_round_up(start, DC_PAGE_SIZE), end; at < limit; at = end) {
        end = dc_end_of_like_pages(at, limit, ~(unsigned)DC_PAGE_PATCHED);
        unsigned traits = dc_page_traits(at) & ~(unsigned)DC_PAGE_PATCHED;
        if (traits)
            undo(at, end - at, traits);
    }
}
