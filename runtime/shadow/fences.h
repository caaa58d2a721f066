/*
 * A fence is a state that sends checked code to a hook when it touches heap bytes outside a live
 * block. The block's record has the last word, so a fence may be stale, or missing.
 */
#ifndef DEFCHECK_SHADOW_FENCES_H
#define DEFCHECK_SHADOW_FENCES_H

#include "runtime/blocks/block.h"

/* False until checked code is loaded. The heap calls the rest only when it is true. */
extern bool dc_heap_is_fenced __attribute__((visibility("hidden")));

/* Fences the heap as it is, and from now on. */
void dc_fences_start(void);

/* For a new span of small slots. */
void dc_fence_unused_slots(const struct dc_span *span);

/* For a block that is new or resized, and filled. */
void dc_fence_around(const struct dc_block *block);

void dc_fence_freed_slot(const struct dc_block *block);

#endif
