#include "marked-ranges.h"

#include "addressable.h"
#include "excuses.h"
#include "state.h"

#include "runtime/blocks/block.h"

#define KEPT_RANGES 32

/* A search of more would make untouched pages resident. */
#define LONGEST_SEARCH ((size_t)1 << 20)

/* Written without a lock: a torn entry only leads to a search of other readable bytes. */
struct range {
    _Atomic uintptr_t start;
    _Atomic size_t size; /* 0 for none */
};

/* Nothing says when a frame ends, so ranges outside the heap may be stale, and prove less. */
static struct ring {
    struct range ranges[KEPT_RANGES];
    atomic_uint added;
} in_heap, elsewhere;

static void for_each_run(uintptr_t at, size_t size, dc_run_visitor *visit, void *context)
{
    uintptr_t end = at + dc_readable_size(at, dc_min(size, LONGEST_SEARCH));
    for (struct dc_pattern_run run; at < end && dc_next_pattern_run(at, end, &run);
         at = run.start + run.length)
        if (dc_is_excused(run.start))
            visit(run, context);
}

static bool is_wholly_unset(uintptr_t address, size_t size)
{
    return size <= dc_readable_size(address, dc_min(size, DC_MAX_PROBED_PAGES * DC_PAGE_SIZE)) &&
           dc_pattern_run_around(address, address, address + size).length == size;
}

void dc_marked_range_add(uintptr_t address, size_t size, dc_run_visitor *visit)
{
    struct ring *ring = dc_span_at(address) ? &in_heap : &elsewhere;
    /* Libraries mark their partly written replies all the time, and will add nothing to them. */
    if (ring == &elsewhere && !is_wholly_unset(address, size))
        return;
    for (size_t i = 0; i < KEPT_RANGES; i++)
        if (ring->ranges[i].start == address && ring->ranges[i].size == size)
            return;
    struct range *oldest = &ring->ranges[ring->added++ % KEPT_RANGES];
    if (ring == &in_heap && oldest->size)
        for_each_run(oldest->start, oldest->size, visit, NULL);
    oldest->start = address;
    oldest->size = size;
}

void dc_marked_ranges_drop(uintptr_t block, size_t size, dc_run_visitor *visit)
{
    for (size_t i = 0; i < dc_min(in_heap.added, KEPT_RANGES); i++) {
        struct range *range = &in_heap.ranges[i];
        if (range->size && range->start - block < size)
            for_each_run(range->start, atomic_exchange(&range->size, 0), visit, NULL);
    }
}

struct question {
    struct dc_pattern_run copy;
    bool may_be_part;
    bool has_source;
};

static void compare(struct dc_pattern_run source, void *context)
{
    struct question *question = context;
    struct dc_pattern_run copy = question->copy;
    /* What lies beside a marked range is no copy of it. */
    bool are_one_run =
        copy.start <= source.start + source.length && source.start <= copy.start + copy.length;
    size_t skipped = (copy.phase - source.phase) % DC_GRANULE;
    bool fits = question->may_be_part ? skipped + copy.length <= source.length
                                      : !skipped && copy.length == source.length;
    question->has_source |= fits && !are_one_run;
}

static bool has_source_in(const struct ring *ring, struct question question)
{
    for (size_t i = 0; i < KEPT_RANGES && !question.has_source; i++)
        if (ring->ranges[i].size)
            for_each_run(ring->ranges[i].start, ring->ranges[i].size, compare, &question);
    return question.has_source;
}

bool dc_may_come_from_marked_range(struct dc_pattern_run run, bool is_cut)
{
    return has_source_in(&in_heap, (struct question){.copy = run, .may_be_part = true}) ||
           has_source_in(&elsewhere, (struct question){.copy = run, .may_be_part = is_cut});
}
