/* Where blocks get their memory. */
#ifndef DEFCHECK_HEAP_SLOTS_H
#define DEFCHECK_HEAP_SLOTS_H

#include "block.h"

#define DC_LARGEST_SLOT ((size_t)256 << 10)

/* A slot of at least `size` bytes, up to DC_LARGEST_SLOT, with stale contents; 0 if no room. */
uintptr_t dc_slot_take(size_t size, size_t alignment);

/* The slot waits in quarantine before it is used again. */
void dc_slot_give_back(const struct dc_block *block);

enum dc_contents {
    DC_CONTENTS_FRESH,
    DC_CONTENTS_ZERO,
};

/* A filled slot with a span of its own; 0 if there is no room. */
uintptr_t dc_large_slot_take(size_t size, size_t alignment, enum dc_contents contents);
void dc_large_slot_give_back(struct dc_span *span);

/* Calls `act` on each lock, in an order in which all can be taken. */
void dc_slots_for_each_lock(void (*act)(struct dc_lock *));
void dc_heap_watch_forks(void);
struct dc_lock *dc_large_slots_lock(void);

#endif
