#include "quarantine.h"

#include "heap-lock.h"
#include "stray-writes.h"

#include "runtime/options/options.h"

#include <string.h>
#include <sys/mman.h>

/* All threads together hold back so many times what one may. */
#define SHARES 4

/* A batch holds about this part of a thread's volume, or less. */
#define BATCH_DIVISOR 16

#define BATCH_SIZE ((size_t)16 << 10)
#define BATCH_ROOM (BATCH_SIZE - sizeof(struct dc_batch))

/* A long slot's copy lies in pieces of this size, at the ends of a chain of batches. */
#define PIECE (BATCH_ROOM - DC_HEAP_ALIGNMENT)

/* Further spare batches give their pages back. */
#define RESIDENT_SPARES 64

/* Slots go cold while they wait, so each is fetched this many turns before its check. */
#define LOOK_AHEAD 8

_Static_assert(sizeof(struct dc_freed_slot) <= DC_HEAP_ALIGNMENT,
               "a slot's entry and its copy take no more room than the slot");

/* It guards these, the closed batches, and which batch is a quarantine's open one. */
static struct dc_heap_lock lock;
static struct dc_batch *oldest, *newest;
static size_t closed_bytes;
static struct dc_batch *resident_spares, *bare_spares;
static atomic_size_t resident_spare_count;

void dc_quarantines_start(void)
{
    dc_heap_lock_across_forks(&lock);
}

static inline struct dc_block block_of(struct dc_freed_slot slot)
{
    return (struct dc_block){slot.span, &slot.span->infos[slot.index],
                             slot.span->base + (size_t)slot.index * slot.size};
}

static inline bool differs(uintptr_t start, uintptr_t copy, size_t size)
{
    if (DC_UNLIKELY(size > DC_SHORT_COPY))
        return memcmp((const void *)start, (const void *)copy, size) != 0;
    dc_word_pair changes = {0};
    for (size_t i = 0; i < size; i += sizeof changes)
        changes |= *(const dc_word_pair *)(start + i) ^ *(const dc_word_pair *)(copy + i);
    return changes[0] | changes[1];
}

static void note_changes(struct dc_changed_bytes *changed, uintptr_t start, uintptr_t copy,
                         size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (*(const uint8_t *)(start + i) != *(const uint8_t *)(copy + i))
            dc_note_changed_byte(changed, start + i);
}

static __attribute__((noinline)) void report_changes(struct dc_freed_slot slot, uintptr_t copy,
                                                     enum dc_occasion occasion)
{
    struct dc_changed_bytes changed = {0};
    struct dc_block block = block_of(slot);
    note_changes(&changed, block.start, copy, slot.size - dc_redzone);
    dc_report_write_to_freed(&block, changed, occasion);
}

static uintptr_t piece_in(const struct dc_batch *batch)
{
    return (uintptr_t)batch + BATCH_SIZE - PIECE;
}

static void check_long_slot(const struct dc_batch *batch, enum dc_occasion occasion)
{
    struct dc_changed_bytes changed = {0};
    struct dc_block block = block_of(batch->slots[0]);
    uintptr_t at = block.start, end = at + batch->slots[0].size - dc_redzone;
    for (; at < end && !block.span->is_unwatched; batch = batch->more, at += PIECE)
        if (differs(at, piece_in(batch), dc_min(end - at, PIECE)))
            note_changes(&changed, at, piece_in(batch), dc_min(end - at, PIECE));
    if (changed.start)
        dc_report_write_to_freed(&block, changed, occasion);
}

__attribute__((always_inline)) static inline void prefetch_slot(struct dc_freed_slot slot)
{
    uintptr_t start = block_of(slot).start;
    __builtin_prefetch((const void *)start);
    __builtin_prefetch((const void *)(start + slot.size - dc_redzone - 1));
}

static void check_batch(const struct dc_batch *batch, enum dc_occasion occasion)
{
    size_t count = __atomic_load_n(&batch->count, __ATOMIC_ACQUIRE);
    if (count && batch->slots[0].size > BATCH_ROOM) {
        check_long_slot(batch, occasion);
        return;
    }
    uintptr_t copy = (uintptr_t)batch + BATCH_SIZE;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            prefetch_slot(batch->slots[i + LOOK_AHEAD]);
        struct dc_freed_slot slot = batch->slots[i];
        size_t size = slot.size - dc_redzone;
        copy -= size;
        __builtin_prefetch((const void *)(copy - (size_t)LOOK_AHEAD * DC_SHORT_COPY));
        if (!slot.span->is_unwatched && DC_UNLIKELY(differs(block_of(slot).start, copy, size)))
            report_changes(slot, copy, occasion);
    }
}

/* Takes a chain. */
static void keep_as_spares(struct dc_batch *batch)
{
    for (struct dc_batch *more; batch; batch = more) {
        more = batch->more;
        bool stays_resident = resident_spare_count < RESIDENT_SPARES;
        resident_spare_count += stays_resident;
        if (!stays_resident) {
            uintptr_t start = dc_round_up((uintptr_t)batch->slots, DC_PAGE_SIZE);
            uintptr_t end = dc_round_down((uintptr_t)batch + BATCH_SIZE, DC_PAGE_SIZE);
            DC_SYSCALL(SYS_madvise, start, end - start, MADV_DONTNEED);
        }
        struct dc_batch **list = stays_resident ? &resident_spares : &bare_spares;
        dc_heap_lock(&lock);
        batch->next = *list;
        *list = batch;
        dc_heap_unlock(&lock);
    }
}

/* Under the lock. */
static struct dc_batch *take_spare(void)
{
    struct dc_batch **list = resident_spares ? &resident_spares : &bare_spares, *batch = *list;
    if (!batch)
        return dc_allocate_forever(BATCH_SIZE);
    resident_spare_count -= resident_spares != NULL;
    *list = batch->next;
    return batch;
}

/* Takes a list of batches. Returns the spans that have no block left. */
static struct dc_span *release(struct dc_batch *batch)
{
    struct dc_span *empty = NULL;
    for (struct dc_batch *next; batch; batch = next) {
        next = batch->next;
        check_batch(batch, DC_AT_REUSE);
        dc_arenas_give_back(batch->slots, batch->count, &empty);
        keep_as_spares(batch);
    }
    return empty;
}

static void close_batch(struct dc_quarantine *quarantine)
{
    struct dc_batch *batch = quarantine->open;
    if (!batch)
        return;
    quarantine->open = NULL;
    quarantine->room = 0;
    *(quarantine->oldest ? &quarantine->newest->next : &quarantine->oldest) = batch;
    quarantine->newest = batch;
    batch->older = newest;
    *(newest ? &newest->newer : &oldest) = batch;
    newest = batch;
    quarantine->closed_bytes += batch->bytes;
    closed_bytes += batch->bytes;
}

static struct dc_batch *take_oldest(struct dc_quarantine *quarantine)
{
    struct dc_batch *batch = quarantine->oldest;
    quarantine->oldest = batch->next;
    batch->next = NULL;
    *(batch->older ? &batch->older->newer : &oldest) = batch->newer;
    *(batch->newer ? &batch->newer->older : &newest) = batch->older;
    quarantine->closed_bytes -= batch->bytes;
    closed_bytes -= batch->bytes;
    return batch;
}

/* The list of batches that have waited for long enough, the oldest first. */
static struct dc_batch *close_and_take_due(struct dc_quarantine *quarantine, size_t kept)
{
    struct dc_batch *due = NULL, **end = &due;
    dc_heap_lock(&lock);
    close_batch(quarantine);
    for (; quarantine->oldest && quarantine->closed_bytes - quarantine->oldest->bytes >= kept;
         end = &(*end)->next)
        *end = take_oldest(quarantine);
    for (; oldest && (closed_bytes - oldest->bytes) / SHARES >= dc_options.freelist_vol;
         end = &(*end)->next)
        *end = take_oldest(oldest->owner);
    dc_heap_unlock(&lock);
    return due;
}

static bool open_batch(struct dc_quarantine *quarantine, size_t slot_size)
{
    struct dc_batch *batch = NULL;
    size_t missing = slot_size > BATCH_ROOM ? (slot_size - dc_redzone + PIECE - 1) / PIECE : 1;
    dc_heap_lock(&lock);
    for (; missing; missing--) {
        struct dc_batch *added = take_spare();
        if (!added)
            break;
        *added = (struct dc_batch){.owner = quarantine, .more = batch};
        batch = added;
    }
    if (!missing) {
        quarantine->open = batch;
        quarantine->last_copy = (uintptr_t)batch + BATCH_SIZE;
        quarantine->room =
            dc_max(slot_size, dc_min(BATCH_ROOM, dc_options.freelist_vol / BATCH_DIVISOR));
    }
    dc_heap_unlock(&lock);
    if (missing)
        keep_as_spares(batch);
    return batch && !missing;
}

static void add_to_open_batch(struct dc_quarantine *quarantine, const struct dc_block *block)
{
    size_t size = block->span->slot_size, copied = size - dc_redzone;
    bool is_watched = !block->span->is_unwatched;
    quarantine->room -= size;
    if (size > BATCH_ROOM) {
        const struct dc_batch *batch = quarantine->open;
        for (size_t done = 0; is_watched && done < copied; done += PIECE, batch = batch->more)
            memcpy((void *)piece_in(batch), (const void *)(block->start + done),
                   dc_min(copied - done, PIECE));
    } else {
        quarantine->last_copy -= copied;
        if (is_watched)
            memcpy((void *)quarantine->last_copy, (const void *)block->start, copied);
    }
    dc_batch_enlist(quarantine->open, block, size);
}

/* Spans are closed last, when the quarantine is whole again: a hook may run then, and free. */
bool dc_quarantine_add(struct dc_quarantine *quarantine, const struct dc_block *block)
{
    size_t size = block->span->slot_size, volume = dc_options.freelist_vol;
    if (size <= quarantine->room) {
        add_to_open_batch(quarantine, block);
        return false;
    }
    /* The new slot counts, so that a long one does not overfill the quarantine. */
    struct dc_batch *due = close_and_take_due(quarantine, volume - dc_min(volume, size));
    struct dc_span *empty = release(due);
    bool is_held = volume && open_batch(quarantine, size);
    if (is_held) {
        add_to_open_batch(quarantine, block);
    } else {
        uint32_t index = (uint32_t)(block->info - block->span->infos);
        dc_arenas_give_back(&(struct dc_freed_slot){block->span, index, (uint32_t)size}, 1, &empty);
    }
    /* Only closed batches count towards the limit of all threads, which may be hundreds. */
    if (is_held && size > BATCH_ROOM) {
        dc_heap_lock(&lock);
        close_batch(quarantine);
        dc_heap_unlock(&lock);
    }
    dc_arenas_close(empty);
    return due || !is_held;
}

void dc_quarantine_empty(struct dc_quarantine *quarantine)
{
    dc_arenas_close(release(close_and_take_due(quarantine, 0)));
}

void dc_quarantine_check(const struct dc_quarantine *quarantine)
{
    dc_heap_lock(&lock);
    for (const struct dc_batch *batch = quarantine->oldest; batch; batch = batch->next)
        check_batch(batch, DC_AT_EXIT);
    if (quarantine->open)
        check_batch(quarantine->open, DC_AT_EXIT);
    dc_heap_unlock(&lock);
}

struct dc_waiting_slots dc_quarantine_count(const struct dc_quarantine *quarantine)
{
    struct dc_waiting_slots waiting = {0};
    dc_heap_lock(&lock);
    if (quarantine->open)
        waiting = (struct dc_waiting_slots){quarantine->open->count, quarantine->open->bytes};
    waiting.bytes += quarantine->closed_bytes;
    for (const struct dc_batch *batch = quarantine->oldest; batch; batch = batch->next)
        waiting.count += batch->count;
    dc_heap_unlock(&lock);
    return waiting;
}
