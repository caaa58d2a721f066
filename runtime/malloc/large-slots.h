/* Blocks with an extent of their own. */
#ifndef DEFCHECK_MALLOC_LARGE_SLOTS_H
#define DEFCHECK_MALLOC_LARGE_SLOTS_H

#include "runtime/blocks/block.h"

enum dc_contents {
    DC_CONTENTS_FRESH,
    DC_CONTENTS_ZERO,
    DC_CONTENTS_MOVED, /* fresh, and best untouched: dc_large_block_move comes next */
};

void dc_large_slots_start(void);

/* A filled slot with a span of its own; 0 if there is no room. */
uintptr_t dc_large_slot_take(size_t size, size_t alignment, enum dc_contents contents);
void dc_large_slot_give_back(struct dc_span *span);

/* For a new slot whose block has only `size`. The rest of the span is room to grow. */
void dc_large_slot_narrow(struct dc_span *span, size_t size);

/* Makes the slot fit a block of `size`, whose new bytes are fresh. False if it must move. */
bool dc_large_slot_resize(const struct dc_block *block, size_t old_size, size_t size);

/* Copies bytes and states, and touches no page that the program has not. Spoils the source. */
void dc_large_block_move(struct dc_span *to, struct dc_span *from, size_t size);

/* Reports writes to the freed blocks that are held back. */
void dc_large_slots_check_quarantine(void);

/* Gives up the freed blocks that are held back. Says whether any still had its pages. */
bool dc_large_slots_release_quarantine(void);

struct dc_large_totals {
    size_t blocks, bytes, most_blocks, most_bytes;
};

struct dc_large_totals dc_large_slots_count(void);

#endif
