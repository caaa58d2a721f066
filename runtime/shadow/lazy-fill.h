/* Fresh memory that is not resident until it is touched. Ranges are whole pages. */
#ifndef DEFCHECK_SHADOW_LAZY_FILL_H
#define DEFCHECK_SHADOW_LAZY_FILL_H

#include "runtime/base/base.h"

/*
 * Sets mappings aside for `size` bytes, which bring the total to `total`. Returns the size of the
 * pieces to fill them in, or 0 if there are no means. One thread at a time may call it.
 */
size_t dc_lazy_fill_reserve(size_t size, size_t total);
void dc_lazy_fill_shrink(size_t old_size, size_t size, size_t piece);

/* Filling a part again leaves no more mappings than there were. */
void dc_lazy_fill(uintptr_t address, size_t size, size_t piece);

/* Fences a range likewise. One thread at a time may call the first, which must succeed. */
bool dc_lazy_fence_prepare(void);
void dc_lazy_fence(uintptr_t address, size_t size);

/* For states that are not lazily filled, and whose values no longer matter. */
void dc_states_give_pages_back(uintptr_t address, size_t size);

#endif
