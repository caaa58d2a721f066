/* The free small slots that threads share. */
#ifndef DEFCHECK_MALLOC_ARENAS_H
#define DEFCHECK_MALLOC_ARENAS_H

#include "runtime/blocks/block.h"

struct dc_freed_slot {
    struct dc_span *span;
    uint32_t index;
    uint32_t size;
};

void dc_arenas_start(void);

/* Arenas are dealt out in turn. */
struct dc_arena *dc_arena_for_new_thread(void);

/* The first of them, for the slots that a thread seldom needs. */
struct dc_arena *dc_common_arena(void);

/* Takes from 1 to `most` slots, and says how many; 0 if no span can be opened. */
size_t dc_arena_take(struct dc_arena *arena, unsigned size_class, uintptr_t *slots, size_t most);

/* Each slot goes home to its span's arena. Spans that have no block left are put on `empty`. */
void dc_arenas_give_back(const struct dc_freed_slot *slots, size_t count, struct dc_span **empty);

/* Closes a list of empty spans. */
void dc_arenas_close(struct dc_span *empty);

/*
 * Gives up the pages that only free slots lie on, in the size classes where many are idle, or in
 * all. Says whether there were any.
 */
bool dc_arenas_purge(bool everywhere);

struct dc_slot_totals {
    size_t taken_bytes, free_slots;
};

struct dc_slot_totals dc_arenas_count(void);

#endif
