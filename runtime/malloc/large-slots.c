/*
 * A few freed blocks are held back, to be recognised and reused. Most are never asked for again,
 * as when an array grows, so only one that was reused keeps its pages.
 */
#include "large-slots.h"

#include "cache-hooks.h"
#include "extents.h"
#include "heap-lock.h"
#include "page-traits.h"
#include "patches.h"
#include "policy.h"
#include "slots.h"
#include "stray-writes.h"

#include "runtime/errors/errors.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/fences.h"
#include "runtime/shadow/lazy-fill.h"
#include "runtime/shadow/locked-pages.h"
#include "runtime/shadow/state.h"

#include <string.h>

#define HELD_SPANS 8
#define HELD_BYTES ((size_t)32 << 20)

/* Past this, filling a reused block at once risks more than a lazy fill costs. */
#define LARGEST_REUSED ((size_t)8 << 20)

/* A smaller block's fences cost less to write than to map. */
#define SMALLEST_FENCED_LAZILY ((size_t)256 << 10)

/* Among more blocks than this, untouched zeros serve as guards, though they miss a stray zero. */
#define FEW_BLOCKS 64

static struct dc_heap_lock lock;
static struct dc_span *held[HELD_SPANS]; /* the oldest first */
static size_t held_count, held_bytes;
static struct dc_span *spare_spans;
static struct dc_large_totals totals;

void dc_large_slots_start(void)
{
    dc_heap_lock_across_forks(&lock);
}

static void count(int blocks, size_t old_size, size_t size)
{
    dc_heap_lock(&lock);
    totals.blocks += (size_t)blocks;
    totals.bytes += size - old_size;
    totals.most_blocks = dc_max(totals.most_blocks, totals.blocks);
    totals.most_bytes = dc_max(totals.most_bytes, totals.bytes);
    dc_heap_unlock(&lock);
}

struct dc_large_totals dc_large_slots_count(void)
{
    dc_heap_lock(&lock);
    struct dc_large_totals copy = totals;
    dc_heap_unlock(&lock);
    return copy;
}

static struct dc_span *remove_held(size_t index)
{
    struct dc_span *span = held[index];
    held_count--;
    held_bytes -= span->size;
    for (; index < held_count; index++)
        held[index] = held[index + 1];
    return span;
}

static void hand_over(struct dc_extent extent, enum dc_wear wear, bool may_give_up)
{
    (may_give_up ? dc_extent_give_up : dc_extent_keep)(extent, wear);
}

static void close_span(struct dc_span *span, bool may_give_up)
{
    hand_over(dc_extent_of(span), span->used_size ? DC_DIRTY : DC_UNTOUCHED, may_give_up);
    span->region = NULL;
    dc_heap_lock(&lock);
    span->next_spare = spare_spans;
    spare_spans = span;
    dc_heap_unlock(&lock);
}

static struct dc_span *open_span(struct dc_extent extent)
{
    if (!extent.size)
        return NULL;
    dc_heap_lock(&lock);
    struct dc_span *span = spare_spans;
    if (span)
        spare_spans = span->next_spare;
    dc_heap_unlock(&lock);
    if (!span && !(span = dc_span_create(0))) {
        dc_extent_keep(extent, DC_DIRTY);
        return NULL;
    }
    span->start = span->base = extent.start;
    span->size = span->slot_size = extent.size;
    span->region = extent.region;
    span->is_large = true;
    span->was_advised = span->has_protected_pages = false;
    span->filled_size = 0;
    dc_span_publish(span->start, span->size, span);
    return span;
}

bool dc_large_slots_release_quarantine(void)
{
    for (bool any_had_pages = false;;) {
        dc_heap_lock(&lock);
        struct dc_span *span = held_count ? remove_held(0) : NULL;
        dc_heap_unlock(&lock);
        if (!span)
            return any_had_pages;
        any_had_pages |= span->used_size != 0;
        dc_check_freed_large_block(span, DC_AT_REUSE);
        close_span(span, true);
    }
}

void dc_large_slots_check_quarantine(void)
{
    dc_heap_lock(&lock);
    for (size_t i = 0; i < held_count; i++)
        dc_check_freed_large_block(held[i], DC_AT_EXIT);
    dc_heap_unlock(&lock);
}

/* The newest is spared, so that a use just after a free is still seen. */
static struct dc_span *reuse_held(size_t size, size_t alignment)
{
    struct dc_span *span = NULL;
    dc_heap_lock(&lock);
    for (size_t i = 0; !span && i + 1 < held_count; i++)
        if (held[i]->size >= size && held[i]->size <= size + size / 4 &&
            held[i]->start % alignment == 0)
            span = remove_held(i);
    dc_heap_unlock(&lock);
    if (span && !dc_check_freed_large_block(span, DC_AT_REUSE))
        span->filled_size = 0;
    return span;
}

/* Memory that is to be filled at once. */
static struct dc_span *reuse(size_t size, size_t alignment, enum dc_contents contents)
{
    bool needs_allowance = dc_may_give_pages_up(size) && dc_hooks_hear_of_discards();
    if (needs_allowance &&
        (contents == DC_CONTENTS_MOVED || size > LARGEST_REUSED || !dc_allowance_draw(size)))
        return NULL;
    struct dc_span *span = reuse_held(size, alignment);
    for (enum dc_backing backing = 0; !span && backing < DC_BACKINGS; backing++)
        if (!needs_allowance || backing == DC_BACKING_PATTERN)
            span = open_span(dc_extent_take(size, alignment, backing, DC_DIRTY));
    if (!span && needs_allowance)
        dc_allowance_refill(size);
    return span;
}

static void fill_at_once(struct dc_span *span, enum dc_contents contents)
{
    bool holds_pattern = span->filled_size == span->size;
    span->filled_size = span->used_size = span->size;
    span->is_stateless = dc_marks_are_deferred && contents != DC_CONTENTS_ZERO;
    if (contents == DC_CONTENTS_ZERO) {
        memset((void *)span->start, 0, span->size);
        dc_states_clear(span->start, span->size);
        return;
    }
    if (!holds_pattern)
        dc_fill_with_pattern(span->start, span->size);
    if (!span->is_stateless)
        dc_states_set(span->start, span->size, DC_STATE_FRESH);
}

static struct dc_span *take_untouched(size_t size, size_t alignment, enum dc_backing backing)
{
    return open_span(dc_extent_take(size, alignment, backing, DC_UNTOUCHED));
}

static struct dc_span *take_without_lazy_fill(size_t size, size_t alignment,
                                              enum dc_contents contents)
{
    static atomic_bool told;
    struct dc_span *span = take_untouched(size, alignment, DC_BACKING_ZEROS);
    if (!span || contents == DC_CONTENTS_ZERO)
        return span;
    if (dc_allowance_draw(size)) {
        fill_at_once(span, contents);
        return span;
    }
    if (!atomic_exchange(&told, true))
        dc_caution(
            "No mapping or file is left to fill large blocks with; unset bytes are found only "
            "in their first page");
    return span;
}

static struct dc_span *take_new(size_t size, size_t alignment, enum dc_contents contents)
{
    struct dc_span *span =
        contents == DC_CONTENTS_ZERO ? NULL : take_untouched(size, alignment, DC_BACKING_PATTERN);
    return span ? span : take_without_lazy_fill(size, alignment, contents);
}

static size_t lead_of(const struct dc_span *span)
{
    return span->base - span->start;
}

void dc_large_slot_narrow(struct dc_span *span, size_t size)
{
    span->slot_size = size + dc_redzone;
    bool is_lazy = span->region->piece && !span->filled_size;
    span->used_size = is_lazy ? lead_of(span) + span->slot_size : span->size;
}

static void prepare_untouched(struct dc_span *span, enum dc_contents contents)
{
    span->is_stateless = dc_marks_are_deferred && span->region->piece;
    if (span->region->piece) {
        /* To read these states first would map 15 more pages of their file, and as resident. */
        *(volatile uint8_t *)dc_state_for_marking(span->base) = DC_STATE_FRESH;
        return;
    }
    span->has_written_guards = __atomic_load_n(&totals.blocks, __ATOMIC_RELAXED) < FEW_BLOCKS;
    if (contents == DC_CONTENTS_FRESH)
        dc_fill_fresh(span->base, dc_min(span->slot_size - dc_redzone, DC_PAGE_SIZE));
}

uintptr_t dc_large_slot_take(size_t size, size_t alignment, enum dc_contents contents)
{
    /* A lead that kept a vast alignment would waste as much again. */
    size_t lead = alignment <= DC_SPAN_UNIT ? dc_max(alignment, DC_PAGE_SIZE) : 0;
    size_t whole_size = dc_round_up(lead + size, DC_SPAN_UNIT);
    alignment = dc_max(alignment, DC_SPAN_UNIT);
    struct dc_span *span = reuse(whole_size, alignment, contents);
    if (span)
        fill_at_once(span, contents);
    else
        span = take_new(whole_size, alignment, contents);
    if (!span && dc_may_give_pages_up(size)) {
        dc_large_slots_release_quarantine();
        dc_extents_trim(0);
        span = take_new(whole_size, alignment, contents);
    }
    if (!span)
        return 0;
    span->base = span->start + lead;
    span->is_unwatched = false;
    span->has_written_guards = span->filled_size != 0;
    dc_large_slot_narrow(span, size - dc_redzone);
    if (!span->filled_size)
        prepare_untouched(span, contents);
    if (!dc_lock_new_pages(span->start, span->size)) {
        close_span(span, dc_may_give_pages_up(size));
        return 0;
    }
    count(1, 0, span->size);
    return span->base;
}

static void cut(struct dc_span *span, size_t size)
{
    struct dc_extent tail = {span->region, span->start + size, span->size - size};
    if (span->was_advised)
        dc_page_traits_undo(tail.start, tail.size);
    count(0, span->size, size);
    span->size = span->used_size = size;
    span->filled_size = dc_min(span->filled_size, size);
    hand_over(tail, DC_DIRTY, dc_may_give_pages_up(size + tail.size));
}

static bool extend(struct dc_span *span, size_t size)
{
    struct dc_extent added = {span->region, span->start + span->size, size - span->size};
    if (!span->region->piece || !dc_extent_take_next(dc_extent_of(span), added.size))
        return false;
    if (!dc_lock_new_pages(added.start, added.size)) {
        dc_extent_keep(added, DC_UNTOUCHED);
        return false;
    }
    count(0, span->size, size);
    span->size = size;
    dc_span_publish(added.start, added.size, span);
    return true;
}

bool dc_large_slot_resize(const struct dc_block *block, size_t old_size, size_t size)
{
    struct dc_span *span = block->span;
    size_t lead = lead_of(span), needed = dc_round_up(lead + size + dc_redzone, DC_SPAN_UNIT);
    if (size <= DC_ALWAYS_FILLED || size > PTRDIFF_MAX ||
        (needed > span->size && !extend(span, needed)))
        return false;
    if (size < old_size && span->used_size > needed + DC_SPAN_UNIT)
        cut(span, needed);
    size_t used = span->used_size - lead;
    if (size > old_size && used > old_size)
        (block->info->is_deferred ? dc_fill_with_pattern : dc_fill_fresh)(
            span->base + old_size, dc_min(size, used) - old_size);
    span->slot_size = size + dc_redzone;
    span->has_written_guards |= size < used;
    span->used_size =
        dc_max(span->used_size, dc_round_up(lead + span->slot_size, DC_HEAP_ALIGNMENT));
    return true;
}

static bool looks_touched(const struct dc_span *span)
{
    uint64_t untouched = span->region->piece ? DC_PATTERN : 0;
    uintptr_t middle = dc_round_down(span->start + span->used_size / 2, DC_GRANULE);
    return *(const dc_word *)middle != untouched;
}

/* Returns the list of those that make way. */
static struct dc_span *hold(struct dc_span *span)
{
    struct dc_span *leaving = NULL;
    dc_heap_lock(&lock);
    while (held_count == HELD_SPANS || held_bytes + span->size > HELD_BYTES) {
        struct dc_span *oldest = remove_held(0);
        oldest->next_spare = leaving;
        leaving = oldest;
    }
    held[held_count++] = span;
    held_bytes += span->size;
    dc_heap_unlock(&lock);
    return leaving;
}

static void fence_freed(struct dc_span *span)
{
    span->used_size = span->size;
    if (span->filled_size == span->size || span->size < SMALLEST_FENCED_LAZILY) {
        dc_states_set(span->start, span->size, DC_STATE_FENCE);
        return;
    }
    dc_heap_lock(&lock);
    bool has_file = dc_lazy_fence_prepare();
    dc_heap_unlock(&lock);
    if (has_file)
        dc_lazy_fence(span->start, span->size);
}

void dc_large_slot_give_back(struct dc_span *span)
{
    bool may_give_up = dc_may_give_pages_up(span->slot_size);
    count(-1, span->size, 0);
    dc_state_patches_end(span);
    if (span->was_advised)
        dc_page_traits_undo(span->start, span->size);
    span->was_advised = span->has_protected_pages = span->is_unwatched = false;
    if (span->filled_size || (span->size <= LARGEST_REUSED && looks_touched(span)))
        dc_allowance_refill(span->size);
    if (span->size > HELD_BYTES || (may_give_up && !dc_hooks_hear_of_discards())) {
        close_span(span, may_give_up);
        return;
    }
    /* Its contents go only where libc's might, and what replaces them shows a later write. */
    if (!may_give_up) {
        span->is_unwatched = true;
    } else if (span->filled_size) {
        dc_fill_with_pattern(span->start, span->filled_size);
    } else {
        dc_region_reset(dc_extent_of(span));
        span->used_size = 0;
    }
    if (dc_heap_is_fenced)
        fence_freed(span);
    for (struct dc_span *leaving = hold(span), *next; leaving; leaving = next) {
        next = leaving->next_spare;
        dc_check_freed_large_block(leaving, DC_AT_REUSE);
        close_span(leaving, may_give_up);
    }
    if (may_give_up)
        dc_slots_tidy();
}
