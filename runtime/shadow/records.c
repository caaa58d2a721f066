#include "records.h"

#include "../checked/thread.h"
#include "origin.h"
#include "witness.h"

#include <string.h>

struct dc_sparse dc_tracked_bytes, dc_lapsing_epochs, dc_granule_origins;

struct dc_source dc_source_at(uintptr_t address)
{
    uint8_t state = *dc_state_at(address);
    if ((state & DC_STATE_UNDEFINED_KINDS) == DC_STATE_FRESH)
        return (struct dc_source){dc_origin_of_place(address), false};
    return (struct dc_source){*dc_recorded_origin_at(address), state & DC_STATE_COMPUTED};
}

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
            telling += byte >= 0x80 ? 3 : 1;
    }
    return telling >= 3;
}

static uint8_t record_byte(uintptr_t address, struct dc_tracked_byte byte, bool distinctive,
                           enum dc_witness_policy policy)
{
    uint8_t state = DC_STATE_TRACKED;
    if (policy == DC_WITNESS_REQUESTED) {
        state |= DC_STATE_REQUESTED;
    } else if (byte.undefined_bits == 0xff && byte.witness == dc_pattern_at(address)) {
        return DC_STATE_COPIED;
    } else if (!distinctive || is_filler(byte.witness)) {
        if (policy == DC_WITNESS_UNWATCHED)
            return DC_STATE_DEFINED;
        *dc_epoch_at(address) = dc_watch_for_unknown_code();
        state |= DC_STATE_LAPSING;
    }
    *dc_tracked_at(address) = byte;
    return state;
}

void dc_record(uintptr_t address, struct dc_value value, struct dc_source source,
               enum dc_witness_policy policy)
{
    uint8_t computed = source.is_guess ? DC_STATE_COMPUTED : 0;
    if (value.size == DC_GRANULE && address % DC_GRANULE == 0 && value.bytes == DC_PATTERN &&
        value.undefined_bits == UINT64_MAX) {
        *dc_recorded_origin_at(address) = source.origin;
        *(dc_word *)dc_state_for_marking(address) = DC_EACH_BYTE(DC_STATE_COPIED | computed);
        return;
    }
    bool distinctive = is_distinctive(value), origin_recorded = false;
    for (size_t i = 0; i < value.size; i++, address++) {
        struct dc_tracked_byte byte = {(uint8_t)(value.undefined_bits >> 8 * i),
                                       (uint8_t)(value.bytes >> 8 * i)};
        uint8_t state = byte.undefined_bits ? record_byte(address, byte, distinctive, policy) : 0;
        if (address % DC_GRANULE == 0)
            origin_recorded = false;
        if (state && !origin_recorded) {
            *dc_recorded_origin_at(address) = source.origin;
            origin_recorded = true;
        }
        *dc_state_for_marking(address) = state ? state | computed : 0;
    }
}

static void copy_piece(uintptr_t to, uintptr_t from, size_t size)
{
    struct dc_value value = {.size = size};
    if (!dc_is_short_and_defined(from, size))
        value.undefined_bits = dc_undefined_bits(from, size, false);
    if (!value.undefined_bits) {
        dc_states_clear_short(to, size);
        return;
    }
    uintptr_t first = from + (unsigned)__builtin_ctzll(value.undefined_bits) / 8;
    memcpy(&value.bytes, (const void *)from, size);
    dc_record(to, value, dc_source_at(first),
              *dc_state_at(first) & DC_STATE_REQUESTED ? DC_WITNESS_REQUESTED : DC_WITNESS_WATCHED);
}

/* Marks over the pattern keep their meaning in another granule, doubts and all. */
static bool copy_granule(uintptr_t to, uintptr_t from, dc_origin_id *place_origin)
{
    uint64_t states = *(const dc_word *)dc_state_at(from);
    if (states & DC_EACH_BYTE(DC_STATE_TRAILER | DC_STATE_NOACCESS) || !dc_granule_is_settled(from))
        return false;
    uint64_t fresh = states & DC_EACH_BYTE(DC_STATE_FRESH);
    if (fresh && !*place_origin)
        *place_origin = dc_origin_of_place(from);
    if (states)
        *dc_recorded_origin_at(to) = fresh ? *place_origin : *dc_recorded_origin_at(from);
    *(dc_word *)dc_state_for_marking(to) = states + fresh * (DC_STATE_COPIED - DC_STATE_FRESH);
    return true;
}

static void copy_forwards(uintptr_t to, uintptr_t from, size_t size)
{
    dc_origin_id place_origin = 0;
    for (size_t piece; size; to += piece, from += piece, size -= piece) {
        piece = dc_min(size, DC_GRANULE - from % DC_GRANULE);
        if (size > DC_SHORT_RANGE && dc_is_short_and_defined(from, DC_SHORT_RANGE)) {
            piece = dc_states_find(from, size, DC_STATE_UNDEFINED_KINDS);
            piece -= (from + piece) % DC_GRANULE;
            dc_states_clear(to, piece);
        } else if (piece < DC_GRANULE || to % DC_GRANULE ||
                   !copy_granule(to, from, &place_origin)) {
            copy_piece(to, from, piece);
        }
    }
}

static void copy_backwards(uintptr_t to, uintptr_t from, size_t size)
{
    while (size) {
        size_t piece = dc_min(size, (from + size - 1) % DC_GRANULE + 1);
        size -= piece;
        copy_piece(to + size, from + size, piece);
    }
}

void dc_copy_definedness(uintptr_t to, uintptr_t from, size_t size)
{
    dc_catch_up();
    if (to - from >= size)
        copy_forwards(to, from, size);
    else if (dc_states_find(from, size, DC_STATE_UNDEFINED_KINDS) == size)
        dc_states_clear(to, size);
    else if (to != from)
        copy_backwards(to, from, size);
}

void dc_move_definedness(uintptr_t to, uintptr_t from, size_t size)
{
    dc_catch_up();
    /* Fresh bytes can stay so, and take their origin from their new place. */
    if (dc_states_find(from, size, (uint8_t)~(DC_STATE_FRESH | DC_STATE_DOUBTED)) == size)
        dc_states_copy(to, from, size);
    else
        copy_forwards(to, from, size);
}

void dc_mark_defined(uintptr_t address, size_t size)
{
    dc_states_clear_short(address, dc_shadow_covered(address, size));
}

void dc_mark_undefined(uintptr_t address, size_t size, dc_origin_id origin)
{
    size = dc_shadow_covered(address, size);
    for (size_t piece; size; address += piece, size -= piece) {
        piece = dc_min(size, DC_GRANULE - address % DC_GRANULE);
        struct dc_value value = {.undefined_bits = UINT64_MAX >> (64 - 8 * piece), .size = piece};
        if (!dc_read_safely(&value.bytes, address, piece))
            return;
        dc_record(address, value, (struct dc_source){origin, false}, DC_WITNESS_REQUESTED);
    }
}
