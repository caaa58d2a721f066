/*
 * Lazily filled pages are private pages of a file. Where the program needs what only anonymous
 * memory does, a patch of that is put in their place. Ranges are as in page-traits.h.
 */
#ifndef DEFCHECK_MALLOC_PATCHES_H
#define DEFCHECK_MALLOC_PATCHES_H

#include "runtime/blocks/block.h"

/* Patches what it can afford to, and loses the contents. The hooks must have heard. */
void dc_patch_with_zeros(uintptr_t start, size_t size);

/* After a discard, writes zeros where the pattern has come back. */
void dc_zero_unpatched(uintptr_t start, size_t size);

/* Keeps the contents, unless another thread writes meanwhile. */
void dc_patch_with_copy(uintptr_t start, size_t size);

/* The same, and as one mapping, for mremap takes no more. */
void dc_patch_as_one(uintptr_t start, size_t size);

bool dc_has_unpatched_pages(uintptr_t start, size_t size);

/*
 * Whether the range's states may be cleared by a new mapping. Among lazily filled states that makes
 * a patch too, which is counted until dc_state_patches_end.
 */
bool dc_may_remap_states(uintptr_t address, size_t size);
void dc_state_patches_end(struct dc_span *span);

#endif
