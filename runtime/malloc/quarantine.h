/*
 * Where freed slots wait. They keep their contents, as under libc, so that a stale read does no new
 * harm. A copy shows whether they were written to meanwhile.
 */
#ifndef DEFCHECK_MALLOC_QUARANTINE_H
#define DEFCHECK_MALLOC_QUARANTINE_H

#include "arenas.h"

#include "runtime/shadow/state.h"

/* Up to this size, a loop is faster than a call to libc. */
#define DC_SHORT_COPY 128

/* Slots that one thread freed in a row. They leave together, so that one lock serves them all. */
struct dc_batch {
    struct dc_quarantine *owner;
    struct dc_batch *next;          /* of the same owner, or among the spare */
    struct dc_batch *older, *newer; /* among all closed batches */
    struct dc_batch *more;          /* goes on with the copy of a long slot, which is alone */
    size_t count;
    size_t bytes; /* of its slots */

    /* The copies, which lack the redzones, grow down from the batch's end towards these. */
    _Alignas(DC_HEAP_ALIGNMENT) struct dc_freed_slot slots[];
};

/* One thread's part. It adds to its open batch without a lock, and any thread may take the rest. */
struct dc_quarantine {
    struct dc_batch *open;
    uintptr_t last_copy;
    size_t room; /* the bytes of slots that the open batch takes before it is closed */

    struct dc_batch *oldest, *newest;
    size_t closed_bytes;
};

void dc_quarantines_start(void);

/* For a slot of any size. True if others have left to make room for it. */
bool dc_quarantine_add(struct dc_quarantine *quarantine, const struct dc_block *block);

/* For a slot that has been copied. */
static inline void dc_batch_enlist(struct dc_batch *batch, const struct dc_block *block,
                                   size_t size)
{
    batch->slots[batch->count] = (struct dc_freed_slot){
        block->span, (uint32_t)(block->info - block->span->infos), (uint32_t)size};
    batch->bytes += size;
    __atomic_store_n(&batch->count, batch->count + 1, __ATOMIC_RELEASE);
}

/* The short cut, for most slots. False if it has done nothing. */
static inline bool dc_quarantine_add_quickly(struct dc_quarantine *quarantine,
                                             const struct dc_block *block)
{
    size_t size = block->span->slot_size, copied = size - dc_redzone;
    if (DC_UNLIKELY(copied > DC_SHORT_COPY || size > quarantine->room || block->span->is_unwatched))
        return false;
    quarantine->room -= size;
    uintptr_t to = quarantine->last_copy -= copied, from = block->start;
    for (size_t i = 0; i < copied; i += sizeof(dc_word_pair)) {
        *(dc_word_pair *)(to + i) = *(const dc_word_pair *)(from + i);
        /* Left alone, the compiler would make this loop a call to memcpy. */
        __asm__("");
    }
    dc_batch_enlist(quarantine->open, block, size);
    return true;
}

/* Checks its slots and gives them back to their arenas. No other thread may be adding to it. */
void dc_quarantine_empty(struct dc_quarantine *quarantine);

/* These two leave the slots there, and the quarantine's thread may be running. */
void dc_quarantine_check(const struct dc_quarantine *quarantine);

struct dc_waiting_slots {
    size_t count, bytes;
};

struct dc_waiting_slots dc_quarantine_count(const struct dc_quarantine *quarantine);

#endif
