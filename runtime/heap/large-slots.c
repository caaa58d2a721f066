/*
 * Blocks with a mapping of their own. A few freed ones are kept, to be recognised and reused. Most
 * are never asked for again, as when an array grows, so only one that was reused keeps its pages.
 */
#include "slots.h"

#include "../shadow/state.h"

#include <string.h>
#include <sys/mman.h>

#define KEPT_SPANS 8
#define KEPT_BYTES ((size_t)32 << 20)

/* Past this, filling a reused mapping at once risks more than a lazy fill costs. */
#define LARGEST_REUSED ((size_t)8 << 20)

static struct dc_lock lock;
static struct dc_span *kept[KEPT_SPANS]; /* the oldest first */
static size_t kept_count, kept_bytes;
static struct dc_span *spare_records;

struct dc_lock *dc_large_slots_lock(void)
{
    return &lock;
}

static struct dc_span *remove_kept(size_t index)
{
    struct dc_span *span = kept[index];
    kept_count--;
    kept_bytes -= span->size;
    for (; index < kept_count; index++)
        kept[index] = kept[index + 1];
    return span;
}

/* The newest is spared, so that a use just after a free is still seen. */
static struct dc_span *reuse(size_t size, size_t alignment)
{
    for (size_t i = 0; i + 1 < kept_count && size <= LARGEST_REUSED; i++)
        if (kept[i]->size >= size && kept[i]->size <= size + size / 4 &&
            kept[i]->start % alignment == 0 && !kept[i]->has_protected_pages)
            return remove_kept(i);
    return NULL;
}

static void fill_lazily(struct dc_span *span, enum dc_contents contents)
{
    span->was_filled_lazily = contents == DC_CONTENTS_FRESH;
    if (span->was_filled_lazily)
        dc_fill_fresh_lazily(span->start, span->size);
    else
        dc_states_discard(span->start, span->size);
}

static void forget_contents(struct dc_span *span)
{
    if (span->was_filled_lazily)
        dc_release_lazy_fill(span->start, span->size);
    span->was_filled_lazily = false;
    dc_mapping_replaced(span->start, span->size);
}

static bool replace_with_zeros(uintptr_t address, size_t size)
{
    return !dc_failed(DC_SYSCALL(DC_SYS_MMAP, address, size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1));
}

static void unmap(struct dc_span *span)
{
    dc_span_publish(span, NULL);
    forget_contents(span);
    DC_SYSCALL(SYS_munmap, span->start, span->size);
    span->next_spare = spare_records;
    spare_records = span;
}

static struct dc_span *map(size_t size, size_t alignment, enum dc_contents contents)
{
    if (!spare_records && !(spare_records = dc_span_create(0)))
        return NULL;
    uintptr_t start = dc_map_units(size, alignment);
    while (!start && kept_count) {
        unmap(remove_kept(0));
        start = dc_map_units(size, alignment);
    }
    if (!start)
        return NULL;
    struct dc_span *span = spare_records;
    spare_records = span->next_spare;
    span->start = start;
    span->size = span->slot_size = size;
    span->is_large = true;
    span->has_protected_pages = span->was_reused = false;
    fill_lazily(span, contents);
    dc_span_publish(span, span);
    return span;
}

uintptr_t dc_large_slot_take(size_t size, size_t alignment, enum dc_contents contents)
{
    size = dc_round_up(size, DC_SPAN_UNIT);
    alignment = dc_max(alignment, DC_SPAN_UNIT);
    dc_heap_lock(&lock);
    struct dc_span *reused = reuse(size, alignment);
    struct dc_span *span = reused ? reused : map(size, alignment, contents);
    dc_heap_unlock(&lock);
    if (!reused)
        return span ? span->start : 0;
    span->was_reused = true;
    if (contents == DC_CONTENTS_FRESH) {
        dc_fill_fresh(span->start, span->size);
    } else {
        memset((void *)span->start, 0, span->size);
        dc_states_clear(span->start, span->size);
    }
    return span->start;
}

void dc_heap_discard_pages(uintptr_t address, size_t size)
{
    const struct dc_span *span = dc_span_at(address);
    if (span && span->was_filled_lazily && size <= span->start + span->size - address)
        replace_with_zeros(address, size);
}

void dc_large_slot_give_back(struct dc_span *span)
{
    dc_heap_lock(&lock);
    if (span->size > KEPT_BYTES) {
        unmap(span);
    } else {
        while (kept_count == KEPT_SPANS || kept_bytes + span->size > KEPT_BYTES)
            unmap(remove_kept(0));
        if (!span->was_reused && replace_with_zeros(span->start, span->size)) {
            forget_contents(span);
            span->has_protected_pages = false;
        }
        kept[kept_count++] = span;
        kept_bytes += span->size;
    }
    dc_heap_unlock(&lock);
}
