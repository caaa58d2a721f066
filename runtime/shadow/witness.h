/* The witness rule: a byte is undefined only while it holds the value that it was marked with. */
#ifndef DEFCHECK_SHADOW_WITNESS_H
#define DEFCHECK_SHADOW_WITNESS_H

#include "ranges.h"

static inline void dc_catch_up(void)
{
    void (*catch_up)(void) = atomic_load_explicit(&dc_catch_up_with_kernel, memory_order_relaxed);
    if (DC_UNLIKELY(catch_up))
        catch_up();
}

/* Leaves marked only those bytes of a readable range that still hold a valid witness. */
void dc_heal(uintptr_t address, size_t size);

/* What the records say of a byte, with no look at its value or its neighbours. */
uint8_t dc_marked_bits(uintptr_t address);

/* Those of a readable byte that still holds its witness. It heals nothing, so no verdict changes.
 */
uint8_t dc_unchanged_marked_bits(uintptr_t address);

/* The undefined bits of up to 8 readable bytes. Unknown code cannot reach a private variable. */
uint64_t dc_undefined_bits(uintptr_t address, size_t size, bool is_private);

/* The undefined bits of any number of readable bytes. */
void dc_get_undefined_bits(uintptr_t address, size_t size, uint8_t *bits);

/* Whether a readable word is undefined or NOACCESS. Changes nothing and takes no lock. */
bool dc_word_is_unusable(uintptr_t address);

#endif
