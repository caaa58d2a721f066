/*
 * Fills an allocator's new chunk with the pattern, so that any write to it is seen. What the
 * allocator may still need is left in place, and the rest comes back if it is called defined.
 */
#ifndef DEFCHECK_REQUESTS_FILL_H
#define DEFCHECK_REQUESTS_FILL_H

#include "marks.h"

#include "runtime/blocks/custom-blocks.h"

/* Makes the chunk undefined. */
void dc_fill_chunk(uintptr_t address, size_t size, struct dc_allocator_habits *habits,
                   struct dc_requester requester);

/* Puts back what was filled over and has not been written since. */
void dc_undo_fill(uintptr_t address, size_t size);

#endif
