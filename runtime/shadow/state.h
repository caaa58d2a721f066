/* The state bytes, and plain operations on ranges of them. Ranges must be covered. */
#ifndef DEFCHECK_SHADOW_STATE_H
#define DEFCHECK_SHADOW_STATE_H

#include "layout.h"
#include "pattern.h"

enum {
    DC_STATE_DEFINED = 0,
    /* DC_STATE_FRESH: undefined while it holds the pattern; the address gives the origin. */
    DC_STATE_COPIED = 0x02,  /* the same, with an origin of its own */
    DC_STATE_TRACKED = 0x03, /* with its own undefined bits, witness and origin */
    DC_STATE_UNDEFINED_KINDS = 0x03,
    /* DC_STATE_TRAILER: follows a stack variable. */
    /* DC_STATE_NOACCESS: a request called the byte unaddressable. */

    DC_STATE_DOUBTED = 0x10,   /* unknown code wrote nearby, and perhaps here */
    DC_STATE_COMPUTED = 0x20,  /* the origin is a guess */
    DC_STATE_LAPSING = 0x40,   /* the witness is so common that it holds until unknown code runs */
    DC_STATE_REQUESTED = 0x80, /* the program itself called the byte undefined */

    /* Stock code leaves its frame's marks behind when it returns, so these have a witness too. */
    DC_STATE_NOACCESS_IN_FRAME = DC_STATE_NOACCESS | DC_STATE_LAPSING,
    DC_STATE_FENCE = DC_STATE_NOACCESS | DC_STATE_DOUBTED, /* in no live heap block, it seems */
};

#define DC_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* The program's memory and the states are read in words, whatever their declared type. */
typedef uint64_t __attribute__((may_alias)) dc_word;

static inline uint8_t dc_pattern_at(uintptr_t address)
{
    return (uint8_t)(DC_PATTERN >> address % DC_GRANULE * 8);
}

#define DC_SHORT_RANGE 32

typedef uint64_t __attribute__((vector_size(16), may_alias, aligned(1))) dc_word_pair;

/* DC_SHORT_RANGE bytes of ones, and as many zeros. */
extern const uint8_t dc_short_range_masks[2 * DC_SHORT_RANGE];

/* Reads a few states too many, to need no branch on the size. They exist past any range's end. */
static inline bool dc_is_short_and_defined(uintptr_t address, size_t size)
{
    if (size - 1 >= DC_SHORT_RANGE || dc_states_adjacent(address, size) < size)
        return !size;
    const dc_word_pair *states = (const dc_word_pair *)dc_state_at(address);
    const dc_word_pair *masks =
        (const dc_word_pair *)(dc_short_range_masks + DC_SHORT_RANGE - size);
    dc_word_pair any = (states[0] & masks[0]) | (states[1] & masks[1]);
    return !(any[0] | any[1]);
}

void dc_states_set(uintptr_t address, size_t size, uint8_t state);

void dc_states_clear(uintptr_t address, size_t size);

/* The same without a look at the old states. Large ranges give their pages back. */
void dc_states_discard(uintptr_t address, size_t size);

/* The heap's answer to whether that may cost the process another mapping. */
extern bool (*dc_allows_remapping_states)(uintptr_t address, size_t size);

/* The ranges must not overlap. */
void dc_states_copy(uintptr_t to, uintptr_t from, size_t size);

static inline void dc_states_clear_short(uintptr_t address, size_t size)
{
    if (dc_is_short_and_defined(address, size))
        return;
    uint8_t *states = dc_state_at(address);
    /* Two stores that overlap cover each size; a neighbour's states may be another thread's. */
    if (size < 4 || size > 16 || dc_states_adjacent(address, size) < size) {
        dc_states_clear(address, size);
    } else if (size < 8) {
        __builtin_memset(states, 0, 4);
        __builtin_memset(states + size - 4, 0, 4);
    } else {
        __builtin_memset(states, 0, 8);
        __builtin_memset(states + size - 8, 0, 8);
    }
}

/* Of each byte of `word`, the top bit tells whether the byte is not zero. */
static inline uint64_t dc_nonzero_bytes(uint64_t word)
{
    return (((word & DC_EACH_BYTE(0x7f)) + DC_EACH_BYTE(0x7f)) | word) & DC_EACH_BYTE(0x80);
}

/* Whether all marks in a readable granule are plain ones, over bytes that hold the pattern. */
static inline bool dc_granule_is_settled(uintptr_t granule)
{
    uint64_t states = *(const dc_word *)dc_state_at(granule);
    uint64_t marked = dc_nonzero_bytes(states & DC_EACH_BYTE(DC_STATE_UNDEFINED_KINDS));
    uint64_t tracked = states & states >> 1 & DC_EACH_BYTE(1);
    return !marked ||
           (!tracked && !(marked & dc_nonzero_bytes(*(const dc_word *)granule ^ DC_PATTERN)));
}

/* The offset of the first byte whose state has a bit of `mask`, or `size`. */
size_t dc_states_find(uintptr_t address, size_t size, uint8_t mask);

/* Leaves the states alone. */
void dc_fill_with_pattern(uintptr_t address, size_t size);

/* Writes the pattern and marks it fresh. */
void dc_fill_fresh(uintptr_t address, size_t size);

/* Up to this size, a loop fills a block faster than memset. */
#define DC_SHORT_FILL 256

/* A small block's slot has room for whole steps. */
static inline size_t dc_filled_size(size_t size)
{
    return dc_round_up(size, size > DC_SHORT_FILL ? DC_GRANULE : sizeof(dc_word_pair));
}

static inline void dc_fill_short(void *start, size_t size, uint64_t word)
{
    for (size_t i = 0; i * sizeof(dc_word_pair) < size; i++) {
        ((dc_word_pair *)start)[i] = (dc_word_pair){word, word};
        /* Left alone, the compiler would make this loop a call to memset. */
        __asm__("");
    }
}

/* For a small block. */
static inline void dc_fill_slot(uintptr_t address, size_t size, bool with_states)
{
    if (size > DC_SHORT_FILL) {
        (with_states ? dc_fill_fresh : dc_fill_with_pattern)(address, dc_filled_size(size));
        return;
    }
    dc_fill_short((void *)address, size, DC_PATTERN);
    if (with_states)
        dc_fill_short(dc_state_for_marking(address), size, DC_EACH_BYTE(DC_STATE_FRESH));
}

#endif
