#include "witness.h"

#include "addressable.h"
#include "deferred.h"
#include "epochs.h"
#include "origin.h"
#include "tracking.h"

#include "runtime/blocks/block.h"

#include <limits.h>
#include <string.h>

/* How many bytes at the edge of an unknown write may equal their witness by chance. */
#define DOUBT_REACH 3

/* A match of this many bytes, about one chance in 2^32, is evidence by itself. */
#define FIELD 4

/* A write of at most this many bytes could have equalled its witness in all of them. */
#define LONE_WRITE 2

/* How many bytes on each side of a doubtful run tell whether it lies in noise. */
#define SURROUNDINGS 8

/* Surroundings are noise if they have fewer plain bytes than this, and at least so many high ones.
 */
#define PLAIN_BYTES_OF_A_STRUCT 3
#define HIGH_BYTES_OF_NOISE 2

/* A set of a granule's bytes. Each member has its top bit set, and all other bits are clear. */
typedef uint64_t byte_set;

#define MEMBER 0x80
#define ALL_BYTES DC_EACH_BYTE(MEMBER)

/* The bytes that can be read without a fault: the pages of the access, and a little more. */
struct window {
    uintptr_t start, end;
};

void (*_Atomic dc_catch_up_with_kernel)(void);

static bool is_marked(uintptr_t address)
{
    return *dc_state_at(address) & DC_STATE_UNDEFINED_KINDS;
}

static bool has_changed(uintptr_t address)
{
    uint8_t kind = *dc_state_at(address) & DC_STATE_UNDEFINED_KINDS;
    if (!kind)
        return false;
    uint8_t witness =
        kind == DC_STATE_TRACKED ? dc_tracked_at(address)->witness : dc_pattern_at(address);
    return *(const uint8_t *)address != witness;
}

static inline byte_set only_byte(size_t index)
{
    return (byte_set)MEMBER << CHAR_BIT * index;
}

/* Moves the members down, so that the byte at `index` comes first. */
static inline byte_set bytes_from(byte_set set, size_t index)
{
    return set >> CHAR_BIT * index;
}

/* Moves the members up, so that the byte before `index` comes last. */
static inline byte_set bytes_before(byte_set set, size_t index)
{
    return set << CHAR_BIT * (DC_GRANULE - index);
}

/* Neither of these two takes an empty set. */
static inline size_t count_before_first(byte_set set)
{
    return (unsigned)__builtin_ctzll(set) / CHAR_BIT;
}

static inline size_t count_after_last(byte_set set)
{
    return (unsigned)__builtin_clzll(set) / CHAR_BIT;
}

_Static_assert(DC_STATE_FRESH == 1 && DC_STATE_COPIED == 2 && DC_STATE_TRACKED == 3,
               "a marked byte has one of the two lowest bits of its state, and a tracked one both");

static inline bool has_tracked_bytes(uint64_t states)
{
    return states & states >> 1 & DC_EACH_BYTE(1);
}

/* The other bits of the result mean nothing, until it is intersected with a set. */
static inline uint64_t marks_in_top_bits(uint64_t states)
{
    return (states | states >> 1) << (CHAR_BIT - 1);
}

static inline byte_set bytes_unlike_pattern(uintptr_t granule)
{
    return dc_nonzero_bytes(*(const dc_word *)granule ^ DC_PATTERN);
}

/* The granule's bytes that are marked and have changed. */
static inline byte_set changed_bytes(uintptr_t granule)
{
    uint64_t states = *(const dc_word *)dc_state_at(granule);
    if (!(states & DC_EACH_BYTE(DC_STATE_UNDEFINED_KINDS)))
        return 0;
    if (DC_LIKELY(!has_tracked_bytes(states)))
        return marks_in_top_bits(states) & bytes_unlike_pattern(granule);
    byte_set changed = 0;
    for (size_t i = 0; i < DC_GRANULE; i++)
        changed |= has_changed(granule + i) ? only_byte(i) : 0;
    return changed;
}

static inline byte_set other_than(byte_set set)
{
    return set ^ ALL_BYTES;
}

static uintptr_t start_of_changes(uintptr_t address, uintptr_t limit)
{
    for (uintptr_t granule; address > limit; address = granule) {
        granule = dc_round_down(address - 1, DC_GRANULE);
        byte_set others = bytes_before(other_than(changed_bytes(granule)), address - granule);
        if (others)
            return address - count_after_last(others);
    }
    return address;
}

static uintptr_t end_of_changes(uintptr_t address, uintptr_t limit)
{
    for (uintptr_t granule; address < limit; address = granule + DC_GRANULE) {
        granule = dc_round_down(address, DC_GRANULE);
        byte_set others = bytes_from(other_than(changed_bytes(granule)), address - granule);
        if (others)
            return address + count_before_first(others);
    }
    return address;
}

static bool granule_has_pattern_states(uintptr_t address)
{
    uint64_t states = *(const dc_word *)dc_state_at(address);
    uint64_t rest = states & ~DC_EACH_BYTE(DC_STATE_COMPUTED);
    return rest == DC_EACH_BYTE(DC_STATE_FRESH) || rest == DC_EACH_BYTE(DC_STATE_COPIED);
}

/*
 * What lies across the edge of a span is another's, and another thread may be unmapping it. A look
 * at a large block's lead would make its pages resident.
 */
static bool may_read_across(uintptr_t inside, uintptr_t outside)
{
    const struct dc_span *span = dc_span_at(outside);
    return dc_span_at(inside) == span && (!span || outside >= span->base) &&
           dc_is_readable(outside, 1);
}

static struct window window_around(uintptr_t address, size_t size)
{
    struct window window = {.start = dc_round_down(address, DC_PAGE_SIZE),
                            .end = dc_round_up(address + size, DC_PAGE_SIZE)};
    if (address - window.start < SURROUNDINGS && may_read_across(window.start, window.start - 1))
        window.start -= SURROUNDINGS;
    if (window.end - (address + size) < SURROUNDINGS && may_read_across(window.end - 1, window.end))
        window.end += SURROUNDINGS;
    return window;
}

static void doubt(uintptr_t start, uintptr_t end)
{
    for (uintptr_t at = start; at != end; at++) {
        uint8_t *state = dc_state_at(at), seen = *state;
        if (seen & DC_STATE_UNDEFINED_KINDS && !(seen & DC_STATE_DOUBTED))
            __sync_bool_compare_and_swap(state, seen, seen | DC_STATE_DOUBTED);
    }
}

/* Heals the run of changed bytes around `address`, and returns its end. */
static uintptr_t heal_run(uintptr_t address, struct window window)
{
    uintptr_t start = start_of_changes(address, window.start);
    uintptr_t end = end_of_changes(address + 1, window.end);
    if (end - start <= LONE_WRITE && !(*dc_state_at(start) & DC_STATE_DOUBTED))
        dc_origin_distrust(dc_source_at(start).origin);
    /* The doubt goes first: another thread must not find the evidence gone and no doubt yet. */
    doubt(start - DOUBT_REACH, start);
    doubt(end, end + DOUBT_REACH);
    atomic_thread_fence(memory_order_release);
    dc_states_clear(start, end - start);
    return end;
}

static bool is_requested(uintptr_t address)
{
    return *dc_state_at(address) & DC_STATE_REQUESTED;
}

static bool has_lapsed(uintptr_t address)
{
    return *dc_state_at(address) & DC_STATE_LAPSING && !dc_epoch_is_current(*dc_epoch_at(address));
}

static bool is_still_requested(uintptr_t address)
{
    return is_requested(address) && !has_lapsed(address);
}

/* A requested range keeps its old contents, which a device may well write again. So one changed
 * byte heals all of it. Returns the end of the range. */
static uintptr_t heal_requested(uintptr_t address, struct window window)
{
    uintptr_t start = address, end = address + 1;
    bool changed = has_changed(address);
    for (; start > window.start && is_still_requested(start - 1); start--)
        changed |= has_changed(start - 1);
    for (; end < window.end && is_still_requested(end); end++)
        changed |= has_changed(end);
    if (changed)
        dc_states_clear(start, end - start);
    return end;
}

static void heal(uintptr_t address, size_t size, struct window window)
{
    dc_catch_up();
    uintptr_t end = dc_min(address + size + DOUBT_REACH, window.end);
    for (uintptr_t at = dc_max(address - DOUBT_REACH, window.start); at < end;) {
        if (!is_marked(at)) {
            at += 1 + dc_states_find(at + 1, end - at - 1, DC_STATE_UNDEFINED_KINDS);
        } else if (dc_granule_is_settled(dc_round_down(at, DC_GRANULE))) {
            at = dc_round_down(at, DC_GRANULE) + DC_GRANULE;
        } else if (is_still_requested(at)) {
            at = heal_requested(at, window);
        } else if (has_changed(at)) {
            at = heal_run(at, window);
        } else {
            bool is_asked_about = at - address < size;
            if (is_asked_about && has_lapsed(at))
                *dc_state_at(at) = DC_STATE_DEFINED;
            at++;
        }
    }
}

/* Compressed or encrypted data holds any short run sooner or later; structs and text do not. */
static bool may_lie_in_noise(uintptr_t start, uintptr_t end, struct window window)
{
    size_t plain = 0, high = 0;
    uintptr_t last = dc_min(end + SURROUNDINGS, window.end);
    for (uintptr_t at = dc_max(start - SURROUNDINGS, window.start); at < last; at++) {
        uint8_t byte = *(const uint8_t *)at;
        if (at >= start && at < end)
            continue;
        if (byte == 0 || byte == UINT8_MAX || byte == dc_pattern_at(at))
            plain++;
        else
            high += byte > SCHAR_MAX;
    }
    return plain < PLAIN_BYTES_OF_A_STRUCT && high >= HIGH_BYTES_OF_NOISE;
}

static bool holds_aligned_field(uintptr_t start, uintptr_t end)
{
    return dc_round_up(start, FIELD) + FIELD <= end;
}

/* Whether a run of bytes that all hold their witness is more than a coincidence. */
static bool is_convincing(uintptr_t start, uintptr_t end, struct window window)
{
    if (is_requested(start))
        return true;
    if (end - start < FIELD && dc_origin_is_distrusted(dc_source_at(start).origin))
        return false;
    if (end - start == 1 && *(const uint8_t *)start == dc_pattern_at(start) &&
        dc_origin_is_exposed(dc_source_at(start).origin, start))
        return false;
    for (uintptr_t at = start; at < end; at++)
        if (!(*dc_state_at(at) & DC_STATE_DOUBTED))
            return true;
    return holds_aligned_field(start, end) && !may_lie_in_noise(start, end, window);
}

/* In a healed range, finds the next undefined run from `*start` and returns its end. */
static uintptr_t next_undefined_run(uintptr_t *start, uintptr_t limit, struct window window)
{
    for (uintptr_t end = *start;;) {
        end += dc_states_find(end, limit - end, DC_STATE_UNDEFINED_KINDS);
        *start = end;
        while (end < limit && is_marked(end))
            end++;
        if (*start == end || is_convincing(*start, end, window))
            return end;
    }
}

uint8_t dc_marked_bits(uintptr_t address)
{
    dc_mark_if_deferred(address);
    uint8_t kind = *dc_state_at(address) & DC_STATE_UNDEFINED_KINDS;
    if (kind == DC_STATE_TRACKED)
        return dc_tracked_at(address)->undefined_bits;
    return kind ? UINT8_MAX : 0;
}

uint8_t dc_unchanged_marked_bits(uintptr_t address)
{
    dc_mark_if_deferred(address);
    bool is_doubted = *dc_state_at(address) & DC_STATE_DOUBTED;
    return is_doubted || has_changed(address) ? 0 : dc_marked_bits(address);
}

void dc_heal(uintptr_t address, size_t size)
{
    heal(address, size, window_around(address, size));
}

void dc_get_undefined_bits(uintptr_t address, size_t size, uint8_t *bits)
{
    dc_mark_if_deferred(address);
    struct window window = window_around(address, size);
    heal(address, size, window);
    memset(bits, 0, size);
    for (uintptr_t at = address, limit = address + size; at < limit;)
        for (uintptr_t end = next_undefined_run(&at, limit, window); at < end; at++)
            bits[at - address] = dc_marked_bits(at);
}

/* A whole field of pattern, in a granule that nothing has touched, needs no further thought. */
static bool is_untouched_field(uintptr_t address, size_t size)
{
    uintptr_t granule = dc_round_down(address, DC_GRANULE);
    return size >= FIELD && address + size <= granule + DC_GRANULE &&
           granule_has_pattern_states(granule) && *(const dc_word *)granule == DC_PATTERN;
}

/* `size` is 1 to 8. */
static uint64_t all_bits_of(size_t size)
{
    return UINT64_MAX >> CHAR_BIT * (sizeof(uint64_t) - size);
}

uint64_t dc_undefined_bits(uintptr_t address, size_t size, bool is_private)
{
    dc_mark_if_deferred(address);
    dc_catch_up();
    if (is_untouched_field(address, size))
        return all_bits_of(size);
    uint64_t bits = 0;
    if (is_private)
        for (size_t i = 0; i < size; i++)
            bits |= has_changed(address + i)
                        ? 0
                        : (uint64_t)dc_marked_bits(address + i) << CHAR_BIT * i;
    else
        dc_get_undefined_bits(address, size, (uint8_t *)&bits);
    return bits;
}

bool dc_find_undefined(uintptr_t address, size_t size, struct dc_bad_run *found)
{
    /* Short ranges are checked fastest by their states. */
    if (dc_marks_are_deferred && size > 2 * DC_SHORT_RANGE &&
        dc_is_deferred_and_written(address, size))
        return false;
    dc_mark_if_deferred(address);
    size = dc_shadow_covered(address, size);
    size_t defined = dc_states_find(address, size, DC_STATE_UNDEFINED_KINDS);
    if (DC_LIKELY(defined == size))
        return false;
    uintptr_t start = address + defined;
    struct window window = window_around(start, size - defined);
    heal(start, size - defined, window);
    uintptr_t end = next_undefined_run(&start, address + size, window);
    if (start == end)
        return false;
    struct dc_source source = dc_source_at(start);
    *found = (struct dc_bad_run){start - address, end - start, source.origin, source.is_guess};
    return true;
}

bool dc_word_is_unusable(uintptr_t address)
{
    bool is_marked_at_all = false;
    for (uintptr_t at = address; at < address + sizeof address; at++) {
        if (has_changed(at))
            return false;
        uint8_t state = *dc_state_at(at);
        is_marked_at_all |= (state & DC_STATE_NOACCESS && state != DC_STATE_FENCE) ||
                            (is_marked(at) && !(state & (DC_STATE_DOUBTED | DC_STATE_LAPSING)));
    }
    return is_marked_at_all;
}
