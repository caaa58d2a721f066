#include "tracking.h"

#include "addressable.h"
#include "deferred.h"
#include "epochs.h"
#include "origin.h"
#include "ranges.h"

struct dc_sparse dc_tracked_bytes, dc_lapsing_epochs, dc_granule_origins;

struct dc_source dc_source_at(uintptr_t address)
{
    uint8_t state = *dc_state_at(address);
    if ((state & DC_STATE_UNDEFINED_KINDS) == DC_STATE_FRESH)
        return (struct dc_source){dc_origin_of_container(address), false};
    return (struct dc_source){*dc_granule_origin_at(address), state & DC_STATE_COMPUTED};
}

/* A value is distinctive with so many ASCII bytes, or with one of the rarer bytes above them. */
#define TELLING_ENOUGH 3
#define LAST_ASCII 0x7f

static bool is_filler(uint8_t byte)
{
    return byte == 0 || byte == 0xff;
}

/* Whether unknown code is unlikely to write this very value. */
static bool is_distinctive(struct dc_value value)
{
    size_t telling = 0;
    for (; value.undefined_bits; value.undefined_bits >>= 8, value.bytes >>= 8) {
        uint8_t byte = (uint8_t)value.bytes;
        if ((uint8_t)value.undefined_bits && !is_filler(byte))
            telling += byte > LAST_ASCII ? TELLING_ENOUGH : 1;
    }
    return telling >= TELLING_ENOUGH;
}

/* The witnesses of an earlier epoch must not come back to life with this one. */
static void watch_granule(uintptr_t address)
{
    uint32_t epoch = dc_watch_for_unknown_code();
    if (*dc_epoch_at(address) == epoch)
        return;
    uint8_t *states = dc_state_at(dc_round_down(address, DC_GRANULE));
    for (size_t i = 0; i < DC_GRANULE; i++)
        if (states[i] & DC_STATE_LAPSING && states[i] & DC_STATE_UNDEFINED_KINDS)
            states[i] = DC_STATE_DEFINED;
    *dc_epoch_at(address) = epoch;
}

static uint8_t track_byte(uintptr_t address, struct dc_tracked_byte byte, bool distinctive,
                          enum dc_witness_policy policy)
{
    uint8_t state = DC_STATE_TRACKED;
    if (policy == DC_WITNESS_PATTERN_ONLY)
        return DC_STATE_DEFINED;
    if (policy == DC_WITNESS_REQUESTED) {
        state |= DC_STATE_REQUESTED | DC_STATE_LAPSING;
    } else if (byte.undefined_bits == 0xff && byte.witness == dc_pattern_at(address)) {
        return DC_STATE_COPIED;
    } else if (!distinctive || is_filler(byte.witness)) {
        if (policy == DC_WITNESS_UNWATCHED)
            return DC_STATE_DEFINED;
        state |= DC_STATE_LAPSING;
    }
    if (state & DC_STATE_LAPSING)
        watch_granule(address);
    *dc_tracked_at(address) = byte;
    return state;
}

/* Whether the value is enough of the pattern to be no coincidence, and all undefined. */
static bool is_unset_field(uintptr_t address, struct dc_value value)
{
    if (value.size < sizeof(uint32_t) || address % DC_GRANULE + value.size > DC_GRANULE)
        return false;
    uint64_t all = UINT64_MAX >> (64 - 8 * value.size);
    return value.undefined_bits == all &&
           value.bytes == (DC_PATTERN >> address % DC_GRANULE * 8 & all);
}

void dc_track(uintptr_t address, struct dc_value value, struct dc_source source,
              enum dc_witness_policy policy)
{
    dc_mark_if_deferred(address);
    uint8_t computed = source.is_guess ? DC_STATE_COMPUTED : 0;
    if (is_unset_field(address, value)) {
        *dc_granule_origin_at(address) = source.origin;
        if (value.size == DC_GRANULE)
            *(dc_word *)dc_state_for_marking(address) = DC_EACH_BYTE(DC_STATE_COPIED | computed);
        else
            dc_states_set(address, value.size, DC_STATE_COPIED | computed);
        return;
    }
    bool distinctive = is_distinctive(value), has_origin = false;
    for (size_t i = 0; i < value.size; i++, address++) {
        struct dc_tracked_byte byte = {(uint8_t)(value.undefined_bits >> 8 * i),
                                       (uint8_t)(value.bytes >> 8 * i)};
        uint8_t state = byte.undefined_bits ? track_byte(address, byte, distinctive, policy) : 0;
        if (address % DC_GRANULE == 0)
            has_origin = false;
        if (state && !has_origin) {
            *dc_granule_origin_at(address) = source.origin;
            has_origin = true;
        }
        *dc_state_for_marking(address) = state ? state | computed : 0;
    }
}

void dc_mark_defined(uintptr_t address, size_t size)
{
    dc_mark_if_deferred(address);
    uintptr_t page = dc_round_down(address, DC_PAGE_SIZE);
    if (size > page + DC_PAGE_SIZE - address || !dc_is_known_readable(page))
        size = dc_shadow_covered(address, size);
    dc_states_clear_short(address, size);
}

void dc_mark_undefined(uintptr_t address, size_t size, dc_origin_id origin)
{
    size = dc_shadow_covered(address, size);
    for (size_t piece; size; address += piece, size -= piece) {
        piece = dc_min(size, DC_GRANULE - address % DC_GRANULE);
        struct dc_value value = {.undefined_bits = UINT64_MAX >> (64 - 8 * piece), .size = piece};
        if (!dc_read_safely(&value.bytes, address, piece))
            return;
        dc_track(address, value, (struct dc_source){origin, false}, DC_WITNESS_REQUESTED);
    }
}
