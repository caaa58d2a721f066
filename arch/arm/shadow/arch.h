/* A table gives the states of each chunk of the address space. */
#ifndef DEFCHECK_SHADOW_ARCH_H
#define DEFCHECK_SHADOW_ARCH_H

#include "runtime/base/base.h"
#include "runtime/shadow/checked-abi.h"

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

#define DC_WITH_WIDE_VECTORS
#define DC_HAS_WIDE_VECTORS false

#endif
