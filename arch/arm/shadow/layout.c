/* A 32-bit address space has no room for a fixed shadow, so each chunk gets one when needed. */
#include "runtime/shadow/layout.h"
#include "runtime/base/fatal.h"

#define CHUNKS (1 << (32 - DC_SHADOW_CHUNK_SHIFT))

/* An inline access that straddles two chunks runs into this slack. It reads as defined, and the
 * states that it fails to clear in the next chunk are healed like a stock library's write. */
#define MAPPED_SIZE (DC_SHADOW_CHUNK_SIZE + DC_PAGE_SIZE)

DC_EXPORT _Atomic uintptr_t __defcheck_shadow_deltas[CHUNKS];

/* An executable that is not PIE has the table in use, and the loader will copy this one over it. */
extern uintptr_t dc_original_deltas[CHUNKS]
    __attribute__((alias("__defcheck_shadow_deltas"), visibility("hidden")));

static uint8_t *unmarked_states;

static uintptr_t delta_to(const uint8_t *states, uintptr_t chunk)
{
    return (uintptr_t)states - (chunk << DC_SHADOW_CHUNK_SHIFT);
}

bool dc_shadow_map(void)
{
    unmarked_states = dc_pages_map(MAPPED_SIZE);
    for (uintptr_t chunk = 0; chunk < CHUNKS; chunk++) {
        uintptr_t delta = delta_to(unmarked_states, chunk);
        *(volatile uintptr_t *)&dc_original_deltas[chunk] = delta;
        atomic_init(&__defcheck_shadow_deltas[chunk], delta);
    }
    return unmarked_states != NULL;
}

const char *dc_shadow_failure(void)
{
    return "no address space is left for the shadow memory; raise the limit (ulimit -v)";
}

size_t dc_shadow_reserved_size(void)
{
    return 0;
}

bool dc_states_exist(uintptr_t address)
{
    return dc_state_at(dc_round_down(address, DC_SHADOW_CHUNK_SIZE)) != unmarked_states;
}

uint8_t *dc_state_for_marking(uintptr_t address)
{
    if (DC_UNLIKELY(!dc_states_exist(address))) {
        uint8_t *states = dc_pages_map(MAPPED_SIZE);
        if (!states)
            dc_fatal(dc_shadow_failure());
        uintptr_t chunk = address >> DC_SHADOW_CHUNK_SHIFT;
        uintptr_t shared = delta_to(unmarked_states, chunk);
        if (!atomic_compare_exchange_strong(&__defcheck_shadow_deltas[chunk], &shared,
                                            delta_to(states, chunk)))
            dc_pages_unmap(states, MAPPED_SIZE);
    }
    return dc_state_at(address);
}

size_t dc_shadow_covered(uintptr_t address, size_t size)
{
    return dc_min(size, UINTPTR_MAX - address);
}

void dc_shadow_make_way(uintptr_t address, size_t size)
{
    (void)address;
    (void)size;
}

bool dc_overlaps_shadow(uintptr_t address, size_t size)
{
    /* The chunks are ordinary mappings, which the kernel places clear of the program's. */
    (void)address;
    (void)size;
    return false;
}
