/*
 * Guards: known bytes around each block, which show a stray write by code that is not checked.
 *
 * Two small slots share the redzone between them, and it holds guards while either has been used.
 * What else lies after a block in its slot is its tail, which is written with each new block.
 */
#ifndef DEFCHECK_MALLOC_GUARDS_H
#define DEFCHECK_MALLOC_GUARDS_H

#include "runtime/blocks/block.h"
#include "runtime/shadow/state.h"

#define DC_GUARD_STEP sizeof(dc_word_pair)

/* The pattern, out of step: a copy of unset bytes changes it, and a copy of it is found by value.
 */
#define DC_GUARD (DC_PATTERN << 32 | DC_PATTERN >> 32)

/* Where the guards in a small block's tail end. A long tail has them only at its start. */
static inline uintptr_t dc_end_of_tail(const struct dc_block *block, uintptr_t block_end)
{
    return dc_min(block->start + block->span->slot_size - dc_redzone,
                  dc_round_down(block_end, DC_GUARD_STEP) + dc_redzone + 4 * DC_GUARD_STEP);
}

/* All ones for the bytes of its step that come before the address. */
static inline dc_word_pair dc_bytes_before(uintptr_t address)
{
    return *(const dc_word_pair *)(dc_short_range_masks + DC_SHORT_RANGE - address % DC_GUARD_STEP);
}

/* The range ends on a step. */
static inline void dc_guards_fill(uintptr_t start, uintptr_t end)
{
    const dc_word_pair guard = {DC_GUARD, DC_GUARD};
    dc_word_pair *at = (dc_word_pair *)dc_round_down(start, DC_GUARD_STEP);
    if (start >= end)
        return;
    *at = guard ^ ((*at ^ guard) & dc_bytes_before(start));
    while ((uintptr_t)++at < end)
        *at = guard;
}

void dc_guards_write_redzones(const struct dc_block *block, size_t size);

/* For a slot that is about to have a block of `size`. */
static inline void dc_guards_write(const struct dc_block *block, size_t size)
{
    const struct dc_span *span = block->span;
    bool has_redzones = block->info->status == DC_BLOCK_FREED && !block->info->is_unwatched;
    if (DC_UNLIKELY(span->is_unwatched))
        return;
    if (DC_UNLIKELY(!has_redzones || span->is_large))
        dc_guards_write_redzones(DC_COPY_OF(block), size);
    if (DC_LIKELY(!span->is_large))
        dc_guards_fill(block->start + size, dc_end_of_tail(block, block->start + size));
}

/* False proves nothing. */
static inline bool dc_guards_are_plainly_whole(const struct dc_block *block)
{
    if (DC_UNLIKELY(block->span->is_large || block->span->is_unwatched))
        return false;
    const dc_word_pair guard = {DC_GUARD, DC_GUARD};
    uintptr_t slot_end = block->start + block->span->slot_size, end = slot_end - block->info->slack;
    const dc_word_pair *at = (const dc_word_pair *)dc_round_down(end, DC_GUARD_STEP);
    dc_word_pair changes = (*at ^ guard) & ~dc_bytes_before(end);
    for (uintptr_t tail_end = dc_end_of_tail(block, end); (uintptr_t)++at < tail_end;)
        changes |= *at ^ guard;
    size_t back = dc_redzone;
    do
        changes |= (*(const dc_word_pair *)(block->start - back) ^ guard) |
                   (*(const dc_word_pair *)(slot_end - back) ^ guard);
    while (back -= DC_GUARD_STEP);
    return !(changes[0] | changes[1]);
}

#endif
