/* A state lies at a fixed distance from its byte. */
#ifndef DEFCHECK_SHADOW_ARCH_H
#define DEFCHECK_SHADOW_ARCH_H

#include "runtime/base/base.h"
#include "runtime/shadow/checked-abi.h"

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

/* For scans of many states. */
#define DC_WITH_WIDE_VECTORS __attribute__((target("avx2")))
#define DC_HAS_WIDE_VECTORS __builtin_cpu_supports("avx2")

#endif
