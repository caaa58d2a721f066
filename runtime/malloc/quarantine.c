#include "quarantine.h"

#include "stray-writes.h"

#include "runtime/options/options.h"

#include <string.h>

#define FIRST_CAPACITY 256

/* Most threads free little. One that outgrows this gets what it is likely to need, up to a limit.
 */
#define FIRST_COPIES ((size_t)64 << 10)
#define MOST_COPIES_AHEAD ((size_t)4 << 20)

/* Slots go cold while they wait, so each is fetched this many turns before its check. */
#define LOOK_AHEAD 8

static void count_change(struct dc_quarantine *quarantine)
{
    __atomic_fetch_add(&quarantine->changes, 1, __ATOMIC_SEQ_CST);
}

static inline size_t advanced(const struct dc_copies *copies, size_t offset, size_t size)
{
    return offset + size < copies->capacity ? offset + size : offset + size - copies->capacity;
}

static bool grow_ring(struct dc_quarantine *quarantine)
{
    size_t old = quarantine->capacity, capacity = dc_max(2 * old, FIRST_CAPACITY);
    struct dc_freed_slot *ring = dc_pages_map(capacity * sizeof *ring);
    if (!ring)
        return false;
    count_change(quarantine);
    if (old) {
        /* Two copies in a row hold the ring's entries in order, wherever it starts. */
        memcpy(ring, quarantine->ring, old * sizeof *ring);
        memcpy(ring + old, quarantine->ring, old * sizeof *ring);
        dc_pages_unmap(quarantine->ring, old * sizeof *ring);
    }
    quarantine->ring = ring;
    quarantine->capacity = capacity;
    count_change(quarantine);
    return true;
}

static bool grow_copies(struct dc_quarantine *quarantine, size_t size)
{
    struct dc_copies old = quarantine->copies;
    size_t used = old.capacity - old.room, capacity = FIRST_COPIES;
    if (used + size > capacity)
        capacity = dc_max(used + size, dc_min(dc_options.freelist_vol, MOST_COPIES_AHEAD));
    capacity = dc_round_up(capacity + capacity / 8, DC_PAGE_SIZE);
    uint8_t *ring = dc_pages_map(capacity);
    if (!ring)
        return false;
    count_change(quarantine);
    if (old.ring) {
        size_t before_wrap = dc_min(used, old.capacity - old.oldest);
        memcpy(ring, old.ring + old.oldest, before_wrap);
        memcpy(ring + before_wrap, old.ring, used - before_wrap);
        dc_pages_unmap(old.ring, old.capacity);
    }
    quarantine->copies = (struct dc_copies){ring, 0, used, capacity - used, capacity};
    count_change(quarantine);
    return true;
}

static void bypass(struct dc_freed_slot slot)
{
    struct dc_span *empty = NULL;
    dc_arenas_give_back(&slot, 1, &empty);
    dc_arenas_close(empty);
}

void dc_quarantine_add_slowly(struct dc_quarantine *quarantine, const struct dc_block *block)
{
    struct dc_copies *copies = &quarantine->copies;
    struct dc_freed_slot slot = dc_freed_slot_of(block);
    size_t size = slot.size - dc_redzone;
    if ((quarantine->count == quarantine->capacity && !grow_ring(quarantine)) ||
        (size >= copies->room && !grow_copies(quarantine, size))) {
        bypass(slot);
        return;
    }
    size_t before_wrap = dc_min(size, copies->capacity - copies->next);
    if (!slot.span->is_unwatched) {
        memcpy(copies->ring + copies->next, (const void *)block->start, before_wrap);
        if (before_wrap < size)
            memcpy(copies->ring, (const void *)(block->start + before_wrap), size - before_wrap);
    }
    copies->next = advanced(copies, copies->next, size);
    copies->room -= size;
    dc_quarantine_enlist(quarantine, slot);
}

static inline struct dc_block block_of(struct dc_freed_slot slot)
{
    return (struct dc_block){slot.span, &slot.span->infos[slot.index],
                             slot.span->base + (size_t)slot.index * slot.size};
}

static __attribute__((noinline)) bool differs(uintptr_t start, size_t size,
                                              const struct dc_copies *copies, size_t offset)
{
    size_t before_wrap = dc_min(size, copies->capacity - offset);
    return memcmp((const void *)start, copies->ring + offset, before_wrap) != 0 ||
           (before_wrap < size &&
            memcmp((const void *)(start + before_wrap), copies->ring, size - before_wrap) != 0);
}

/* `offset` is that of the slot's copy. */
static inline bool was_written(struct dc_freed_slot slot, const struct dc_copies *copies,
                               size_t offset)
{
    uintptr_t start = block_of(slot).start, copy = (uintptr_t)copies->ring + offset;
    size_t size = slot.size - dc_redzone;
    if (DC_UNLIKELY(slot.span->is_unwatched))
        return false;
    if (DC_UNLIKELY(size > DC_SHORT_COPY || offset + size > copies->capacity))
        return differs(start, size, copies, offset);
    dc_word_pair changes = {0};
    for (size_t i = 0; i < size; i += sizeof changes)
        changes |= *(const dc_word_pair *)(start + i) ^ *(const dc_word_pair *)(copy + i);
    return changes[0] | changes[1];
}

static __attribute__((noinline)) struct dc_changed_bytes
find_changes(struct dc_freed_slot slot, const struct dc_copies *copies, size_t offset)
{
    struct dc_changed_bytes changed = {0};
    uintptr_t start = block_of(slot).start;
    for (size_t i = 0; i < slot.size - dc_redzone; i++)
        if (*(const uint8_t *)(start + i) != copies->ring[advanced(copies, offset, i)])
            dc_note_changed_byte(&changed, start + i);
    return changed;
}

__attribute__((always_inline)) static inline void prefetch_slot(struct dc_freed_slot slot)
{
    uintptr_t start = block_of(slot).start;
    __builtin_prefetch((const void *)start);
    __builtin_prefetch((const void *)(start + slot.size - dc_redzone - 1));
}

static inline void check_leaving(struct dc_freed_slot slot, struct dc_copies *copies)
{
    __builtin_prefetch(copies->ring + copies->oldest + (size_t)LOOK_AHEAD * DC_SHORT_COPY);
    if (DC_UNLIKELY(was_written(slot, copies, copies->oldest))) {
        struct dc_block block = block_of(slot);
        dc_report_write_to_freed(&block, find_changes(slot, copies, copies->oldest), DC_AT_REUSE);
    }
    copies->oldest = advanced(copies, copies->oldest, slot.size - dc_redzone);
    copies->room += slot.size - dc_redzone;
}

/* Spans are closed last, when the quarantine is whole again: a hook may run then, and free. */
void dc_quarantine_release(struct dc_quarantine *quarantine, size_t bytes_left)
{
    struct dc_span *empty = NULL;
    count_change(quarantine);
    while (quarantine->bytes > bytes_left) {
        const struct dc_freed_slot *oldest = &quarantine->ring[quarantine->oldest];
        size_t count = 0, before_wrap = quarantine->capacity - quarantine->oldest;
        size_t ahead = dc_min(before_wrap, quarantine->count);
        for (; count < before_wrap && quarantine->bytes > bytes_left; count++) {
            if (count + LOOK_AHEAD < ahead)
                prefetch_slot(oldest[count + LOOK_AHEAD]);
            check_leaving(oldest[count], &quarantine->copies);
            quarantine->bytes -= oldest[count].size;
        }
        dc_arenas_give_back(oldest, count, &empty);
        quarantine->oldest = (quarantine->oldest + count) & (quarantine->capacity - 1);
        quarantine->count -= count;
    }
    count_change(quarantine);
    dc_arenas_close(empty);
}

/* Whether all that was read of the quarantine since it had `changes` still holds. */
static bool is_unchanged(const struct dc_quarantine *quarantine, unsigned changes)
{
    atomic_thread_fence(memory_order_acquire);
    return changes % 2 == 0 && __atomic_load_n(&quarantine->changes, __ATOMIC_RELAXED) == changes;
}

void dc_quarantine_check(const struct dc_quarantine *quarantine)
{
    unsigned changes = __atomic_load_n(&quarantine->changes, __ATOMIC_ACQUIRE);
    size_t count = __atomic_load_n(&quarantine->count, __ATOMIC_ACQUIRE);
    struct dc_quarantine seen = *quarantine;
    for (size_t i = 0, offset = seen.copies.oldest; i < count && is_unchanged(quarantine, changes);
         i++) {
        struct dc_freed_slot slot = seen.ring[(seen.oldest + i) & (seen.capacity - 1)];
        if (was_written(slot, &seen.copies, offset)) {
            struct dc_block block = block_of(slot);
            struct dc_changed_bytes changed = find_changes(slot, &seen.copies, offset);
            if (is_unchanged(quarantine, changes))
                dc_report_write_to_freed(&block, changed, DC_AT_EXIT);
        }
        offset = advanced(&seen.copies, offset, slot.size - dc_redzone);
    }
}
