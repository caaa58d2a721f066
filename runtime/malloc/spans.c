#include "spans.h"

#include "extents.h"
#include "heap-lock.h"
#include "page-traits.h"
#include "policy.h"
#include "size-classes.h"

#include "runtime/errors/errors.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/fences.h"
#include "runtime/shadow/locked-pages.h"
#include "runtime/shadow/state.h"

#include <string.h>
#include <sys/mman.h>

#define LEAST_SLOTS 4

/* Spare spans past this many bytes give their pages back. */
#define RESIDENT_SPARE_BYTES ((size_t)2 << 20)

atomic_size_t dc_span_bytes, dc_most_span_bytes, dc_span_growth;

/* A spare span keeps its size class, since a wild pointer's lookup may still be reading it. */
static struct dc_heap_lock lock;
static struct dc_span *spare_spans[DC_SIZE_CLASSES];
static atomic_size_t spare_bytes;

void dc_spans_start(void)
{
    dc_heap_lock_across_forks(&lock);
}

static size_t size_of_infos(const struct dc_span *span)
{
    return (span->slots + 2) * sizeof *span->infos;
}

/* Slots keep the alignment that their size has. */
static size_t lead_before(size_t slot_size)
{
    return dc_round_up(dc_redzone, dc_min(slot_size & -slot_size, DC_SPAN_UNIT));
}

static struct dc_span *create_span(unsigned size_class)
{
    size_t slot_size = dc_class_size(size_class), lead = lead_before(slot_size);
    size_t size = dc_round_up(lead + LEAST_SLOTS * slot_size, DC_SPAN_UNIT);
    size_t slots = (size - lead) / slot_size;
    uint64_t *free_bits = dc_allocate_forever((slots / DC_WORD_BITS + 1) * sizeof *free_bits);
    struct dc_span *span = free_bits ? dc_span_create(slots + 1) : NULL;
    if (!span)
        return NULL;
    span->slots = (uint16_t)slots;
    span->size = size;
    span->slot_size = slot_size;
    span->reciprocal = (UINT64_C(1) << DC_RECIPROCAL_BITS) / slot_size + 1;
    span->size_class = (uint16_t)size_class;
    span->free_bits = free_bits;
    return span;
}

static struct dc_span *take_spare(unsigned size_class)
{
    dc_heap_lock(&lock);
    struct dc_span *span = spare_spans[size_class];
    if (span)
        spare_spans[size_class] = span->next_spare;
    dc_heap_unlock(&lock);
    if (!span)
        return create_span(size_class);
    spare_bytes -= size_of_infos(span);
    memset(span->infos, 0, size_of_infos(span));
    return span;
}

static void keep_as_spare(struct dc_span *span)
{
    uintptr_t first_page = dc_round_up((uintptr_t)span->infos, DC_PAGE_SIZE);
    uintptr_t end = dc_round_down((uintptr_t)span->infos + size_of_infos(span), DC_PAGE_SIZE);
    if ((spare_bytes += size_of_infos(span)) > RESIDENT_SPARE_BYTES && first_page < end)
        DC_SYSCALL(SYS_madvise, first_page, end - first_page, MADV_DONTNEED);
    span->region = NULL;
    dc_heap_lock(&lock);
    span->next_spare = spare_spans[span->size_class];
    spare_spans[span->size_class] = span;
    dc_heap_unlock(&lock);
}

static struct dc_extent take_untouched(size_t size)
{
    dc_span_growth += size;
    if (dc_span_bytes + dc_dirty_bytes() < dc_most_span_bytes)
        dc_note_regrowth(size);
    return dc_extent_take(size, DC_SPAN_UNIT, DC_BACKING_ZEROS, DC_UNTOUCHED);
}

/* Spans take more than libc's heap would, so the limit must not make a small malloc fail. */
static void lock_if_possible(struct dc_extent extent)
{
    static atomic_bool told;
    if (!dc_lock_new_pages(extent.start, extent.size) && !atomic_exchange(&told, true))
        dc_caution("The heap has outgrown the limit on locked memory (ulimit -l), so mlockall does "
                   "not hold for all of it");
}

/* One call costs less than a fault for each page. Old kernels refuse it. */
static void touch_ahead(struct dc_extent extent)
{
    if (extent.size > DC_SPAN_UNIT || DC_MAY_BE_EMULATED)
        return;
    DC_SYSCALL(SYS_madvise, extent.start, extent.size, MADV_POPULATE_WRITE);
    if (dc_heap_is_fenced)
        DC_SYSCALL(SYS_madvise,
                   dc_round_up((uintptr_t)dc_state_for_marking(extent.start), DC_PAGE_SIZE),
                   extent.size, MADV_POPULATE_WRITE);
}

struct dc_span *dc_span_open(unsigned size_class, bool is_busy_class)
{
    size_t slot_size = dc_class_size(size_class);
    if (slot_size > DC_ALWAYS_FILLED && !dc_allowance_draw(LEAST_SLOTS * slot_size))
        return NULL;
    struct dc_span *span = take_spare(size_class);
    if (!span)
        return NULL;
    struct dc_extent extent = dc_extent_take(span->size, DC_SPAN_UNIT, DC_BACKING_ZEROS, DC_DIRTY);
    bool is_dirty = extent.size;
    if (!is_dirty)
        extent = take_untouched(span->size);
    if (!extent.size) {
        keep_as_spare(span);
        return NULL;
    }
    lock_if_possible(extent);
    if (!is_dirty && is_busy_class)
        touch_ahead(extent);
    span->start = extent.start;
    span->base = extent.start + lead_before(slot_size) - slot_size;
    span->region = extent.region;
    span->was_advised = span->has_protected_pages = span->is_unwatched = false;
    span->is_stateless = dc_marks_are_deferred;
    if (span->is_stateless && is_dirty)
        dc_states_clear(span->start, span->size);
    span->taken_slots = span->slots;
    span->words_with_free = 0;
    memset(span->free_bits, 0, dc_words_of_bits(span) * sizeof *span->free_bits);
    dc_most_span_bytes = dc_max(dc_most_span_bytes, dc_span_bytes += span->size);
    if (dc_heap_is_fenced)
        dc_fence_unused_slots(span);
    dc_span_publish(span->start, span->size, span);
    return span;
}

void dc_span_close(struct dc_span *span)
{
    if (span->was_advised)
        dc_page_traits_undo(span->start, span->size);
    if (span->slot_size > DC_ALWAYS_FILLED)
        dc_allowance_refill(LEAST_SLOTS * span->slot_size);
    dc_span_bytes -= span->size;
    dc_extent_keep(dc_extent_of(span), DC_DIRTY);
    keep_as_spare(span);
}
