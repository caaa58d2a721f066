/* Where small blocks get their memory. */
#ifndef DEFCHECK_MALLOC_SLOTS_H
#define DEFCHECK_MALLOC_SLOTS_H

#include "arenas.h"

#define DC_LARGEST_SLOT ((size_t)256 << 10)

void dc_slots_start(void);

/* A slot of at least `size` bytes, up to DC_LARGEST_SLOT, with stale contents; 0 if none is had. */
uintptr_t dc_slot_take(size_t size, size_t alignment);

/* The slot waits in quarantine before it is used again. */
void dc_slot_give_back(const struct dc_block *block);

/* Gives up the free memory that is more than the heap is likely to need. */
void dc_slots_tidy(void);

/* Reports writes to the slots that any thread has in quarantine. */
void dc_slots_check_quarantines(void);

/* Empties the quarantines of this thread and of those that have ended. */
void dc_slots_release_quarantines(void);

/* Slots in caches and quarantines count as free. */
struct dc_slot_totals dc_slots_count(void);

#endif
