#include "by-value.h"

#include "accepted.h"
#include "addressable.h"
#include "excuses.h"
#include "marked-ranges.h"
#include "state.h"

#include <limits.h>

/* Look-alikes are counted until a range shows itself to be noise, or too full of them. */
#define LONG_CLUSTER 20
#define MAX_CLUSTERS 32
#define MAX_NOISY_CLUSTERS 4

typedef uint32_t __attribute__((may_alias, aligned(1))) loose_half;

struct search {
    uintptr_t start, end;
    uintptr_t site;
    size_t telling_length;
    struct dc_pattern_run found;
    bool met_run;
};

static enum dc_short_run kind_of_padding(uintptr_t address)
{
    return (address + DC_PADDING_RUN) % DC_HALF_PATTERN ? DC_SHORT_SHIFTED_PADDING
                                                        : DC_SHORT_PADDING;
}

static bool is_convincing(const struct search *search, struct dc_pattern_run run, bool is_in_struct)
{
    if (run.length >= search->telling_length)
        return true;
    if (!is_in_struct)
        return false;
    if (run.length >= DC_HALF_PATTERN && dc_has_chance_left(DC_SHORT_PIECE, search->site))
        return true;
    return run.length == DC_PADDING_RUN && (run.phase + run.length) % DC_HALF_PATTERN == 0 &&
           dc_has_chance_left(kind_of_padding(run.start), search->site);
}

/* The first stretch of a run that has no excuse. It is empty if there is none. */
static struct dc_pattern_run unexcused_part(struct dc_pattern_run run, uintptr_t from)
{
    uintptr_t end = run.start + run.length;
    uintptr_t first = from + dc_excused_size(from, end - from);
    return (struct dc_pattern_run){first, dc_unexcused_size(first, end - first),
                                   (run.phase + first - run.start) % DC_GRANULE};
}

static bool judge(struct search *search, struct dc_pattern_run run, bool is_in_struct)
{
    uintptr_t end = run.start + run.length;
    if (run.length < (is_in_struct ? DC_PADDING_RUN : search->telling_length))
        return false;
    search->met_run = true;
    bool is_cut = run.start == search->start || end == search->end;
    if (dc_has_accepted_shape(run.phase, run.length) ||
        dc_may_be_input(run.phase, run.length, is_cut))
        return false;
    for (uintptr_t at = run.start; at < end;) {
        struct dc_pattern_run part = unexcused_part(run, at);
        if (is_convincing(search, part, is_in_struct) &&
            !dc_may_come_from_marked_range(part, is_cut)) {
            search->found = part;
            return true;
        }
        at = part.start + part.length;
    }
    return false;
}

/* Takes high bytes that are not the pattern. */
static void count_look_alikes(const struct search *search, uintptr_t at, uintptr_t end)
{
    for (; end - at >= DC_PADDING_RUN; at++) {
        uint32_t triple = 0;
        __builtin_memcpy(&triple, (const void *)at, DC_PADDING_RUN);
        dc_use_chance(kind_of_padding(at), search->site, triple);
        if (end - at >= DC_HALF_PATTERN)
            dc_use_chance(DC_SHORT_PIECE, search->site, *(const loose_half *)at);
    }
}

/* Returns where the search goes on, which is past the cluster if a run is. */
static uintptr_t search_cluster(struct search *search, uintptr_t at, uintptr_t end,
                                bool is_in_struct)
{
    for (struct dc_pattern_run run; at < end && dc_next_pattern_run(at, end, &run);
         at = run.start + run.length) {
        run = dc_pattern_run_around(run.start, at, search->end);
        if (is_in_struct)
            count_look_alikes(search, at, run.start);
        if (judge(search, run, is_in_struct))
            return search->end;
    }
    if (is_in_struct && at < end)
        count_look_alikes(search, at, end);
    return dc_max(at, end);
}

/* Unset longs that were each copied to an int are, though no run among them is long. */
static bool is_made_of_pattern(uintptr_t at, uintptr_t end)
{
    while (at < end && dc_phase_of(*(const uint8_t *)at) >= 0)
        at++;
    return at == end;
}

/*
 * A cluster is 3 or more high bytes in a row. This searches them for runs of any length as far as
 * that makes sense, and returns how far that was.
 */
static uintptr_t search_clusters(struct search *search, uintptr_t at)
{
    for (size_t all = 0, noisy = 0;
         at < search->end && all < MAX_CLUSTERS && noisy < MAX_NOISY_CLUSTERS; all++) {
        uintptr_t after = at, limit = at + dc_min(search->end - at, LONG_CLUSTER);
        while (after < limit && dc_is_high(*(const uint8_t *)after))
            after++;
        bool is_long = after - at == LONG_CLUSTER;
        if (is_long && !is_made_of_pattern(at + DC_HALF_PATTERN, after))
            return at;
        bool is_in_struct = is_long || dc_lies_in_struct(at, after, search->start, search->end);
        if (is_in_struct || after - at >= search->telling_length)
            after = search_cluster(search, at, after, is_in_struct);
        noisy += !is_in_struct;
        at = dc_next_high_bytes(after, search->end);
    }
    return at;
}

static void search_range(uintptr_t start, uintptr_t end, void *context)
{
    struct search *search = context;
    uintptr_t at = dc_next_high_bytes(start, end);
    if (at == end)
        return;
    search->telling_length = dc_telling_length(end - start);
    at = search_clusters(search, at);
    for (struct dc_pattern_run run;
         dc_next_pattern_run(at, end, &run) && !judge(search, run, false);)
        at = run.start + run.length;
}

static __attribute__((noinline)) enum dc_sighting
search_closely(uintptr_t address, size_t size, uintptr_t site, struct dc_bad_run *found)
{
    /* Short writes of a struct and long ones of a payload may share a wrapper. */
    struct search search = {
        .start = address, .end = address + size, .site = site + (unsigned)__builtin_clzl(size | 1)};
    dc_read_through(address, size, search_range, &search);
    if (!search.found.length)
        return search.met_run ? DC_HARMLESS_PATTERN : DC_NO_PATTERN;
    *found =
        (struct dc_bad_run){.offset = search.found.start - address, .length = search.found.length};
    return DC_UNSET_PATTERN;
}

enum dc_sighting dc_search_for_pattern(uintptr_t address, size_t size, uintptr_t site,
                                       struct dc_bad_run *found)
{
    if (DC_LIKELY(size < DC_PAGE_SIZE &&
                  dc_next_high_bytes(address, address + size) == address + size))
        return DC_NO_PATTERN;
    return search_closely(address, size, site, found);
}

bool dc_find_pattern_in_bytes(uintptr_t address, size_t size, uintptr_t site,
                              struct dc_bad_run *found)
{
    /* A mapped file or device is not even read. */
    if (size >= DC_PAGE_SIZE && dc_excused_size(address, size) == size)
        return false;
    return dc_search_for_pattern(address, size, site, found) == DC_UNSET_PATTERN;
}

static bool is_accepted_number(unsigned phase, size_t length)
{
    return dc_has_accepted_shape(phase, length) ||
           dc_may_come_from_marked_range((struct dc_pattern_run){0, length, phase}, false);
}

/* Takes a look-alike. */
static bool is_half_of_pattern(uint32_t half, uintptr_t site)
{
    for (unsigned phase = 0; phase < DC_GRANULE; phase += DC_HALF_PATTERN)
        if (half == (uint32_t)(DC_PATTERN >> phase * CHAR_BIT))
            return dc_has_chance_left(DC_SHORT_NUMBER, site) &&
                   !is_accepted_number(phase, DC_HALF_PATTERN);
    dc_use_chance(DC_SHORT_NUMBER, site, half);
    return false;
}

bool dc_find_pattern_in_number(uint64_t value, size_t size, uintptr_t site,
                               struct dc_bad_run *found)
{
    if (size < DC_HALF_PATTERN)
        return false;
    if (size < sizeof value)
        value = (uint32_t)value;
    uint32_t upper = (uint32_t)(value >> 32);
    if (DC_LIKELY(!dc_is_like_half_pattern(upper) && !dc_low_half_is_like_pattern(value)))
        return false;
    *found = (struct dc_bad_run){0};
    uintptr_t bytes = (uintptr_t)&value;
    struct dc_pattern_run run = dc_pattern_run_around(bytes, bytes, bytes + sizeof value);
    if (run.length == sizeof value) {
        found->length = is_accepted_number(run.phase, run.length) ? 0 : run.length;
    } else if (dc_low_half_is_like_pattern(value) && is_half_of_pattern((uint32_t)value, site)) {
        found->length = DC_HALF_PATTERN;
    } else if (dc_is_like_half_pattern(upper) && is_half_of_pattern(upper, site)) {
        found->offset = found->length = DC_HALF_PATTERN;
    }
    return found->length;
}

bool dc_find_pattern_in_field(uintptr_t address, size_t size, uintptr_t site,
                              struct dc_bad_run *found)
{
    if (size < DC_HALF_PATTERN)
        return false;
    /* A field of a packed struct holds any part of the pattern. */
    if ((address | size) % DC_HALF_PATTERN || size > sizeof(uint64_t))
        return dc_find_pattern_in_bytes(address, size, site, found);
    const loose_half *halves = (const loose_half *)address;
    uint64_t value = halves[0] | (size > DC_HALF_PATTERN ? (uint64_t)halves[1] << 32 : 0);
    return dc_find_pattern_in_number(value, size, site, found) &&
           dc_unexcused_size(address + found->offset, found->length) == found->length;
}

static void note_high_bytes(uintptr_t start, uintptr_t end, void *answer)
{
    *(bool *)answer = dc_next_high_bytes(start, end) != end;
}

bool dc_may_hold_pattern(uintptr_t address, size_t size)
{
    bool answer = true;
    dc_read_through(address, size, note_high_bytes, &answer);
    return answer;
}
