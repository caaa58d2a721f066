/*
 * Stock code never looks at states, and most blocks never reach the kernel. So until checked code
 * or a request comes, a new block gets the pattern alone, and its states stay untouched.
 * Whatever reads or writes the states of a block must call dc_mark_if_deferred first.
 */
#ifndef DEFCHECK_SHADOW_DEFERRED_H
#define DEFCHECK_SHADOW_DEFERRED_H

#include "runtime/blocks/block.h"

extern bool dc_marks_are_deferred __attribute__((visibility("hidden")));

/* Does nothing if a loaded module may hold checked code, which can run before it says so. */
void dc_deferring_start(void);

/* Marks all blocks, and from now on each as it is made. */
void dc_deferring_end(void);

/* Whether the range lies in a deferred block, and could give no report if that were marked. */
bool dc_is_deferred_and_written(uintptr_t address, size_t size);

void dc_write_deferred_states(const struct dc_block *block, size_t size);

void dc_mark_deferred_block(uintptr_t address);

static inline void dc_mark_if_deferred(uintptr_t address)
{
    if (dc_marks_are_deferred)
        dc_mark_deferred_block(address);
}

#endif
