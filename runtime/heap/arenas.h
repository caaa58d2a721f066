/* The free small slots that threads share. */
#ifndef DEFCHECK_HEAP_ARENAS_H
#define DEFCHECK_HEAP_ARENAS_H

#include "block.h"

struct dc_freed_slot {
    struct dc_span *span;
    uint32_t index;
    uint32_t size;
};

/* Arenas are dealt out in turn. */
struct dc_arena *dc_arena_for_new_thread(void);

/* Takes from 1 to `most` slots, and says how many; 0 if there is no room. */
size_t dc_arena_take(struct dc_arena *arena, unsigned size_class, uintptr_t *slots, size_t most);

/* Each slot goes home to its span's arena. */
void dc_arenas_give_back(const struct dc_freed_slot *slots, size_t count);

void dc_arenas_for_each_lock(void (*act)(struct dc_lock *));

#endif
