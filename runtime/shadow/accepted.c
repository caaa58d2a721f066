#include "accepted.h"

#include "addressable.h"
#include "excuses.h"
#include "marked-ranges.h"
#include "state.h"

/* A longer range is excused unseen: a search would make its untouched pages resident. */
#define LONGEST_SEARCH ((size_t)64 << 10)

/* Shorter runs have a bit of their own for each phase. Longer ones share as many again. */
#define EXACT_LENGTHS 256

static struct shapes {
    _Atomic uint8_t phases_by_length[2 * EXACT_LENGTHS];
} from_input, from_requests;

static atomic_size_t longest_input;

/* The pattern with which the thread's last input ended, and which its next may continue. */
static _Thread_local struct dc_pattern_run open_run;

static size_t index_of(size_t length)
{
    return length < EXACT_LENGTHS ? length : EXACT_LENGTHS + length % EXACT_LENGTHS;
}

static bool has_shape(const struct shapes *shapes, unsigned phase, size_t length)
{
    return shapes->phases_by_length[index_of(length)] >> phase & 1;
}

bool dc_has_accepted_shape(unsigned phase, size_t length)
{
    return has_shape(&from_input, phase, length) || has_shape(&from_requests, phase, length);
}

bool dc_may_be_input(unsigned phase, size_t length, bool is_cut)
{
    return has_shape(&from_input, phase, length) || (is_cut && length <= longest_input) ||
           dc_min(length, longest_input) >= DC_GRANULE;
}

static void learn_shape(struct shapes *shapes, struct dc_pattern_run run)
{
    if (run.length >= DC_PADDING_RUN)
        shapes->phases_by_length[index_of(run.length)] |= 1 << run.phase;
}

static void learn_input(struct dc_pattern_run run)
{
    learn_shape(&from_input, run);
    for (size_t longest = longest_input;
         run.length >= DC_PADDING_RUN && run.length > longest &&
         !atomic_compare_exchange_weak(&longest_input, &longest, run.length);)
        continue;
}

/* Finds the next run from `*at` that is long enough ever to count, and excuses it. */
static inline bool excuse_next_run(uintptr_t *at, uintptr_t end, struct dc_pattern_run *run)
{
    while (dc_next_pattern_run(*at, end, run)) {
        *at = run->start + run->length;
        if (run->length >= DC_PADDING_RUN) {
            dc_excuse(run->start, run->length);
            return true;
        }
    }
    return false;
}

static inline size_t readable_size(uintptr_t address, size_t size)
{
    uintptr_t page = dc_round_down(address, DC_PAGE_SIZE);
    return size <= page + DC_PAGE_SIZE - address && dc_is_known_readable(page)
               ? size
               : dc_readable_size(address, size);
}

/* The end of what is left to search. */
static uintptr_t excuse_if_long(uintptr_t address, size_t size)
{
    if (DC_LIKELY(size <= LONGEST_SEARCH))
        return address + readable_size(address, size);
    dc_excuse(address, dc_readable_size(address, dc_shadow_covered(address, size)));
    return address;
}

void dc_accept_output(uintptr_t address, size_t size)
{
    struct dc_pattern_run run;
    for (uintptr_t end = excuse_if_long(address, size); excuse_next_run(&address, end, &run);)
        continue;
}

static void continue_open_run(uintptr_t start, uintptr_t end)
{
    struct dc_pattern_run joined = {0};
    if (open_run.length) {
        struct dc_pattern_run first = dc_pattern_run_around(start, start, end);
        if (first.length && first.phase == (open_run.phase + open_run.length) % DC_GRANULE) {
            joined = (struct dc_pattern_run){0, open_run.length + first.length, open_run.phase};
            learn_input(joined);
        }
        if (first.length < end - start)
            joined.length = 0;
    }
    open_run = joined.length ? joined : dc_pattern_run_around(end - 1, start, end);
}

static void search_input(uintptr_t start, uintptr_t end, void *unused)
{
    (void)unused;
    struct dc_pattern_run run;
    /* Random input has short runs by chance. To learn those would hide real ones for nothing. */
    for (uintptr_t at = start; excuse_next_run(&at, end, &run);)
        if (run.length > DC_HALF_PATTERN || dc_lies_in_struct(run.start, at, start, end))
            learn_input(run);
    if (open_run.length || dc_is_high(*(const uint8_t *)(end - 1)))
        continue_open_run(start, end);
}

void dc_accept_input(uintptr_t address, size_t size)
{
    size = readable_size(address, size);
    if (size)
        dc_read_through(address, size, search_input, NULL);
}

static void learn_requested(struct dc_pattern_run run, void *unused)
{
    (void)unused;
    learn_shape(&from_requests, run);
}

void dc_end_acceptance(uintptr_t block, size_t size)
{
    dc_marked_ranges_drop(block, size, learn_requested);
    dc_withdraw_excuses(block, size);
}

void dc_accept_request(uintptr_t address, size_t size)
{
    uintptr_t end = excuse_if_long(address, size);
    bool may_hold_pattern = size > LONGEST_SEARCH;
    struct dc_pattern_run run;
    for (uintptr_t at = address; at < end && excuse_next_run(&at, end, &run);) {
        learn_shape(&from_requests, run);
        may_hold_pattern = true;
    }
    if (may_hold_pattern)
        dc_marked_range_add(address, size, learn_requested);
    if (end == address)
        return;
    /* A scrap at either end could make a run with its neighbours. */
    run = dc_pattern_run_around(address, address, end);
    dc_excuse(run.start, run.length);
    run = dc_pattern_run_around(end - 1, address, end);
    dc_excuse(run.start, run.length);
}
