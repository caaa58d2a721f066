/* Where the state byte of each byte of the program lives. */
#ifndef DEFCHECK_SHADOW_LAYOUT_H
#define DEFCHECK_SHADOW_LAYOUT_H

#include "internal/base.h"
#include "internal/checked-abi.h"

/* Runs while the library is relocated, so it may call nothing outside it. False if it fails. */
bool dc_shadow_map(void);

/* Why dc_shadow_map failed, with the remedy. */
const char *dc_shadow_failure(void);

/* The address space that dc_shadow_map took, other than from dc_pages_map. */
size_t dc_shadow_reserved_size(void);

/* How many of the range's first bytes have a state. */
size_t dc_shadow_covered(uintptr_t address, size_t size);

/* Moves the shadow out of a range that the program is about to map, if that can be done. */
void dc_shadow_make_way(uintptr_t address, size_t size);

#ifdef __x86_64__

static inline uint8_t *dc_state_at(uintptr_t address)
{
    return (uint8_t *)((address ^ DC_SHADOW_FLIP) + DC_SHADOW_OFFSET);
}

static inline uint8_t *dc_state_for_marking(uintptr_t address)
{
    return dc_state_at(address);
}

static inline size_t dc_states_adjacent(uintptr_t address, size_t size)
{
    (void)address;
    return size;
}

static inline bool dc_states_exist(uintptr_t address)
{
    (void)address;
    return true;
}

#else

#define DC_SHADOW_CHUNK_SIZE ((uintptr_t)1 << DC_SHADOW_CHUNK_SHIFT)

extern _Atomic uintptr_t __defcheck_shadow_deltas[];

/* Only zero may be written through this pointer: chunks with no marks share their states. */
static inline uint8_t *dc_state_at(uintptr_t address)
{
    return (uint8_t *)(address + atomic_load_explicit(
                                     &__defcheck_shadow_deltas[address >> DC_SHADOW_CHUNK_SHIFT],
                                     memory_order_relaxed));
}

uint8_t *dc_state_for_marking(uintptr_t address);

/* How many of the range's first bytes have their states side by side. */
static inline size_t dc_states_adjacent(uintptr_t address, size_t size)
{
    return dc_min(size, DC_SHADOW_CHUNK_SIZE - address % DC_SHADOW_CHUNK_SIZE);
}

/* False if nothing in the address's chunk was ever marked. */
bool dc_states_exist(uintptr_t address);

#endif
#endif
