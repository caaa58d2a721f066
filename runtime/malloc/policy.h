/* When the heap spends memory to save time, and when it gives memory back. */
#ifndef DEFCHECK_MALLOC_POLICY_H
#define DEFCHECK_MALLOC_POLICY_H

#include "runtime/base/base.h"

/* Blocks up to this size are always filled at once. */
#define DC_ALWAYS_FILLED ((size_t)32 << 10)

/*
 * Filling a larger block at once is faster than a lazy fill, and a waste if the program never
 * touches it. So it draws on an allowance, which freed blocks that were touched fill up again.
 */
bool dc_allowance_draw(size_t size);
void dc_allowance_refill(size_t size);

/* Whether freeing a block of this size may give pages up. */
bool dc_may_give_pages_up(size_t freed_size);

/* How many bytes of free, dirty extents to keep beside so many in use. */
size_t dc_dirty_limit(size_t bytes_in_use);

/* The heap takes back memory that it gave up, so it keeps more from now on. */
void dc_note_regrowth(size_t size);

/* As mallopt. */
int dc_policy_set(int parameter, int value);

void dc_policy_start(void);

#endif
