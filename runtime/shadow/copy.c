/*
 * Copies definedness. The source is healed once, first: later, the states already written for the
 * target would not fit its bytes, and would look like the work of unknown code.
 */
#include "origin.h"
#include "tracking.h"
#include "witness.h"

#include <string.h>

static void copy_piece(uintptr_t to, uintptr_t from, size_t size)
{
    if (dc_is_short_and_defined(from, size)) {
        dc_states_clear_short(to, size);
        return;
    }
    struct dc_value value = {.size = size};
    uint8_t doubts[DC_GRANULE];
    for (size_t i = 0; i < size; i++) {
        value.undefined_bits |= (uint64_t)dc_marked_bits(from + i) << 8 * i;
        doubts[i] = *dc_state_at(from + i) & DC_STATE_DOUBTED;
    }
    if (!value.undefined_bits) {
        dc_states_clear_short(to, size);
        return;
    }
    uintptr_t first = from + (unsigned)__builtin_ctzll(value.undefined_bits) / 8;
    memcpy(&value.bytes, (const void *)from, size);
    dc_track(to, value, dc_source_at(first),
             *dc_state_at(first) & DC_STATE_REQUESTED ? DC_WITNESS_REQUESTED : DC_WITNESS_WATCHED);
    for (size_t i = 0; i < size; i++)
        if (doubts[i] && *dc_state_at(to + i))
            *dc_state_at(to + i) |= DC_STATE_DOUBTED;
}

/* Marks over the pattern keep their meaning in another granule, doubts and all. */
static bool copy_granule(uintptr_t to, uintptr_t from, dc_origin_id *container_origin)
{
    uint64_t states = *(const dc_word *)dc_state_at(from);
    if (states & DC_EACH_BYTE(DC_STATE_TRAILER | DC_STATE_NOACCESS) || !dc_granule_is_settled(from))
        return false;
    uint64_t fresh = states & DC_EACH_BYTE(DC_STATE_FRESH);
    if (fresh && !*container_origin)
        *container_origin = dc_origin_of_container(from);
    if (states)
        *dc_granule_origin_at(to) = fresh ? *container_origin : *dc_granule_origin_at(from);
    *(dc_word *)dc_state_for_marking(to) = states + fresh * (DC_STATE_COPIED - DC_STATE_FRESH);
    return true;
}

static void copy_forwards(uintptr_t to, uintptr_t from, size_t size)
{
    dc_origin_id container_origin = 0;
    for (size_t piece; size; to += piece, from += piece, size -= piece) {
        piece = dc_min(size, DC_GRANULE - from % DC_GRANULE);
        if (size > DC_SHORT_RANGE && dc_is_short_and_defined(from, DC_SHORT_RANGE)) {
            piece = dc_states_find(from, size, DC_STATE_UNDEFINED_KINDS);
            piece -= (from + piece) % DC_GRANULE;
            dc_states_clear(to, piece);
        } else if (piece < DC_GRANULE || to % DC_GRANULE ||
                   !copy_granule(to, from, &container_origin)) {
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
    if (size == DC_GRANULE && (to | from) % DC_GRANULE == 0 &&
        copy_granule(to, from, &(dc_origin_id){0}))
        return;
    size_t defined = dc_states_find(from, size, DC_STATE_UNDEFINED_KINDS);
    if (defined == size) {
        dc_states_clear(to, size);
        return;
    }
    dc_heal(from + defined, size - defined);
    if (to - from >= size)
        copy_forwards(to, from, size);
    else if (to != from)
        copy_backwards(to, from, size);
}

void dc_move_definedness(uintptr_t to, uintptr_t from, size_t size)
{
    dc_catch_up();
    /* Fresh bytes can stay so, and take their origin from their new container. */
    if (dc_states_find(from, size, (uint8_t)~(DC_STATE_FRESH | DC_STATE_DOUBTED)) == size)
        dc_states_copy(to, from, size);
    else
        dc_copy_definedness(to, from, size);
}
