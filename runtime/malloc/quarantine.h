/*
 * Where a thread's freed slots wait. They keep their contents, as under libc, so that a stale read
 * does no new harm. A copy shows whether they were written to meanwhile.
 */
#ifndef DEFCHECK_MALLOC_QUARANTINE_H
#define DEFCHECK_MALLOC_QUARANTINE_H

#include "arenas.h"

#include "runtime/shadow/state.h"

/* Up to this size, a loop is faster than a call to libc. */
#define DC_SHORT_COPY 128

struct dc_quarantine {
    struct dc_freed_slot *ring;
    size_t oldest, count, capacity, bytes;

    /* Another ring, of the slots without their redzones. */
    struct dc_copies {
        uint8_t *ring;
        size_t oldest, next, room, capacity;
    } copies;

    unsigned changes; /* odd while slots leave or a ring moves */
};

/* For any slot. The one below is its short cut. */
void dc_quarantine_add_slowly(struct dc_quarantine *quarantine, const struct dc_block *block);

static inline struct dc_freed_slot dc_freed_slot_of(const struct dc_block *block)
{
    return (struct dc_freed_slot){block->span, (uint32_t)(block->info - block->span->infos),
                                  (uint32_t)block->span->slot_size};
}

/* For a slot that has been copied. */
static inline void dc_quarantine_enlist(struct dc_quarantine *quarantine, struct dc_freed_slot slot)
{
    quarantine->ring[(quarantine->oldest + quarantine->count) & (quarantine->capacity - 1)] = slot;
    quarantine->bytes += slot.size;
    __atomic_store_n(&quarantine->count, quarantine->count + 1, __ATOMIC_RELEASE);
}

static inline void dc_quarantine_add(struct dc_quarantine *quarantine, const struct dc_block *block)
{
    struct dc_copies *copies = &quarantine->copies;
    struct dc_freed_slot slot = dc_freed_slot_of(block);
    size_t size = slot.size - dc_redzone, next = copies->next;
    if (DC_UNLIKELY(size > dc_min(copies->room, DC_SHORT_COPY) || next + size >= copies->capacity ||
                    quarantine->count == quarantine->capacity || slot.span->is_unwatched)) {
        dc_quarantine_add_slowly(quarantine, DC_COPY_OF(block));
        return;
    }
    copies->next = next + size;
    copies->room -= size;
    uintptr_t to = (uintptr_t)copies->ring + next, from = block->start;
    for (size_t i = 0; i < size; i += sizeof(dc_word_pair)) {
        *(dc_word_pair *)(to + i) = *(const dc_word_pair *)(from + i);
        /* Left alone, the compiler would make this loop a call to memcpy. */
        __asm__("");
    }
    dc_quarantine_enlist(quarantine, slot);
}

/* Checks the oldest slots and gives them back to their arenas, until `bytes_left` are left. */
void dc_quarantine_release(struct dc_quarantine *quarantine, size_t bytes_left);

/* Checks all slots and leaves them there. The quarantine's thread may be running. */
void dc_quarantine_check(const struct dc_quarantine *quarantine);

#endif
