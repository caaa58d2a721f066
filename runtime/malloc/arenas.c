/*
 * Slots go out a span at a time and in address order, whatever order they were freed in. Blocks
 * that are allocated together then share cache lines and pages, and so do their states.
 */
#include "arenas.h"

#include "cache-hooks.h"
#include "heap-lock.h"
#include "size-classes.h"
#include "spans.h"

#include "runtime/shadow/lazy-fill.h"

#include <string.h>
#include <sys/mman.h>

/* Threads of different arenas keep to their own spans, and so to their own cache lines. */
#define ARENAS 16

#define WORTH_PURGING ((size_t)1 << 20)
#define BUSY_CLASS_BYTES ((size_t)512 << 10)

#define BIT(index) (UINT64_C(1) << (index) % DC_WORD_BITS)

_Static_assert(DC_SPAN_UNIT / DC_HEAP_ALIGNMENT <= (size_t)DC_WORD_BITS * DC_WORD_BITS,
               "one word must cover a span's words of free slots");

/* A queue, so that a span has time to gather free slots before its turn comes. */
struct pool {
    struct dc_span *first, *last;
    size_t queued_spans;
    size_t all_slots, free_slots;
    size_t purged_slots; /* about how many of the free ones a purge has seen */
};

struct dc_arena {
    _Alignas(64) struct dc_heap_lock lock;
    struct pool pools[DC_SIZE_CLASSES];
};

static struct dc_arena arenas[ARENAS];
static atomic_size_t arenas_dealt;

void dc_arenas_start(void)
{
    for (size_t i = 0; i < ARENAS; i++)
        dc_heap_lock_across_forks(&arenas[i].lock);
}

static size_t arenas_in_use(void)
{
    return dc_min(arenas_dealt, ARENAS);
}

static inline struct pool *pool_of(const struct dc_span *span)
{
    return &span->arena->pools[span->size_class];
}

static void enqueue(struct pool *pool, struct dc_span *span)
{
    span->next_spare = NULL;
    span->previous_spare = pool->last;
    *(pool->last ? &pool->last->next_spare : &pool->first) = span;
    pool->last = span;
    pool->queued_spans++;
}

static void dequeue(struct pool *pool, const struct dc_span *span)
{
    *(span->previous_spare ? &span->previous_spare->next_spare : &pool->first) = span->next_spare;
    *(span->next_spare ? &span->next_spare->previous_spare : &pool->last) = span->previous_spare;
    pool->queued_spans--;
}

static inline void add_free(struct dc_span *span, size_t word, uint64_t slots, size_t count)
{
    struct pool *pool = pool_of(span);
    if (!span->words_with_free)
        enqueue(pool, span);
    span->words_with_free |= BIT(word);
    span->free_bits[word] |= slots;
    span->taken_slots -= count;
    pool->free_slots += count;
}

static void add_span(struct dc_arena *arena, struct dc_span *span)
{
    span->arena = arena;
    span->has_unpurged_slots = true;
    pool_of(span)->all_slots += span->slots;
    for (size_t first = 1, count; first <= span->slots; first += count) {
        count = dc_min(span->slots + 1 - first, DC_WORD_BITS - first % DC_WORD_BITS);
        add_free(span, first / DC_WORD_BITS,
                 UINT64_MAX >> (DC_WORD_BITS - count) << first % DC_WORD_BITS, count);
    }
}

/* A pool keeps its last span if that is small, for it would soon need another. */
static void remove_empty_span(struct dc_span *span, struct dc_span **empty)
{
    struct pool *pool = pool_of(span);
    if (pool->queued_spans == 1 && span->size == DC_SPAN_UNIT && !span->was_advised)
        return;
    dequeue(pool, span);
    pool->all_slots -= span->slots;
    pool->free_slots -= span->slots;
    pool->purged_slots = dc_min(pool->purged_slots, pool->free_slots);
    span->next_spare = *empty;
    *empty = span;
}

static size_t take_from_pool(struct pool *pool, uintptr_t *slots, size_t most)
{
    size_t count = 0;
    while (count < most && pool->first) {
        struct dc_span *span = pool->first;
        size_t word = (size_t)__builtin_ctzll(span->words_with_free), size = span->slot_size;
        uintptr_t start = span->base + word * DC_WORD_BITS * size;
        uint64_t bits = span->free_bits[word];
        size_t before = count;
        for (; bits && count < most; bits &= bits - 1) {
            size_t index = (size_t)__builtin_ctzll(bits);
            __builtin_prefetch(&span->infos[word * DC_WORD_BITS + index], 1);
            slots[count++] = start + index * size;
        }
        span->free_bits[word] = bits;
        span->taken_slots += count - before;
        if (!bits && !(span->words_with_free &= ~BIT(word)))
            dequeue(pool, span);
    }
    pool->free_slots -= count;
    pool->purged_slots -= dc_min(pool->purged_slots, count);
    return count;
}

static size_t take_locked(struct dc_arena *arena, unsigned size_class, uintptr_t *slots,
                          size_t most, size_t least_free)
{
    struct pool *pool = &arena->pools[size_class];
    if (__atomic_load_n(&pool->free_slots, __ATOMIC_RELAXED) < least_free)
        return 0;
    dc_heap_lock(&arena->lock);
    size_t count = take_from_pool(pool, slots, most);
    dc_heap_unlock(&arena->lock);
    return count;
}

/* Slots pile up in the arena of a thread that no longer allocates. A new span is no surplus. */
static size_t take_surplus(unsigned size_class, uintptr_t *slots, size_t most)
{
    size_t surplus = 4 * (DC_SPAN_UNIT / dc_class_size(size_class) + 1), count = 0;
    for (size_t i = 0; !count && i < arenas_in_use(); i++)
        count = take_locked(&arenas[i], size_class, slots, most, surplus);
    return count;
}

struct dc_arena *dc_arena_for_new_thread(void)
{
    return &arenas[arenas_dealt++ % ARENAS];
}

struct dc_arena *dc_common_arena(void)
{
    return arenas;
}

size_t dc_arena_take(struct dc_arena *arena, unsigned size_class, uintptr_t *slots, size_t most)
{
    size_t count = take_locked(arena, size_class, slots, most, 1);
    if (count || (count = take_surplus(size_class, slots, most)))
        return count;
    size_t slots_so_far = __atomic_load_n(&arena->pools[size_class].all_slots, __ATOMIC_RELAXED);
    struct dc_span *span =
        dc_span_open(size_class, slots_so_far * dc_class_size(size_class) >= BUSY_CLASS_BYTES);
    if (!span)
        return 0;
    dc_heap_lock(&arena->lock);
    add_span(arena, span);
    count = take_from_pool(&arena->pools[size_class], slots, most);
    dc_heap_unlock(&arena->lock);
    return count;
}

void dc_arenas_give_back(const struct dc_freed_slot *slots, size_t count, struct dc_span **empty)
{
    for (const struct dc_freed_slot *end = slots + count; slots < end;) {
        struct dc_arena *arena = slots->span->arena;
        dc_heap_lock(&arena->lock);
        for (; slots < end && slots->span->arena == arena; slots++) {
            struct dc_span *span = slots->span;
            add_free(span, slots->index / DC_WORD_BITS, BIT(slots->index), 1);
            span->has_unpurged_slots = true;
            if (DC_UNLIKELY(!span->taken_slots))
                remove_empty_span(span, empty);
        }
        dc_heap_unlock(&arena->lock);
    }
}

void dc_arenas_close(struct dc_span *empty)
{
    for (struct dc_span *next; empty; empty = next) {
        next = empty->next_spare;
        dc_span_close(empty);
    }
}

/* A run's last redzone stays, for the block after it. The others go, as if never written. */
static bool give_up_pages_under(struct dc_span *span, const uint64_t *free_bits)
{
    bool any = false;
    for (size_t first = 1, end; first <= span->slots; first = end + 1) {
        for (end = first; end <= span->slots && free_bits[end / DC_WORD_BITS] & BIT(end);)
            end++;
        uintptr_t start = dc_round_up(span->base + first * span->slot_size, DC_PAGE_SIZE);
        uintptr_t limit =
            dc_round_down(span->base + end * span->slot_size - dc_redzone, DC_PAGE_SIZE);
        if (start >= limit)
            continue;
        memset(&span->infos[first], 0, (end - first) * sizeof *span->infos);
        dc_hooks_tell(start, limit - start);
        any |= DC_SYSCALL(SYS_madvise, start, limit - start, MADV_DONTNEED) == 0;
        dc_states_give_pages_back(start, limit - start);
    }
    return any;
}

/* The free slots count as taken while the lock is let go for the hooks. */
static bool purge_span(struct dc_span *span, struct dc_span **empty)
{
    uint64_t free_bits[DC_WORD_BITS] = {0};
    size_t slots = span->slots, words = dc_words_of_bits(span);
    memcpy(free_bits, span->free_bits, words * sizeof *free_bits);
    memset(span->free_bits, 0, words * sizeof *free_bits);
    pool_of(span)->free_slots -= slots - span->taken_slots;
    span->taken_slots = (uint16_t)slots;
    span->words_with_free = 0;
    span->has_unpurged_slots = false;
    dc_heap_unlock(&span->arena->lock);
    bool any = give_up_pages_under(span, free_bits);
    dc_heap_lock(&span->arena->lock);
    for (size_t word = 0; word < words; word++)
        if (free_bits[word])
            add_free(span, word, free_bits[word], (size_t)__builtin_popcountll(free_bits[word]));
    if (!span->taken_slots)
        remove_empty_span(span, empty);
    return any;
}

static bool purge_pool(struct dc_arena *arena, struct pool *pool)
{
    bool any = false;
    struct dc_span *empty = NULL;
    dc_heap_lock(&arena->lock);
    for (size_t left = pool->queued_spans; left && pool->first; left--) {
        struct dc_span *span = pool->first;
        dequeue(pool, span);
        if (span->has_unpurged_slots)
            any |= purge_span(span, &empty);
        else
            enqueue(pool, span);
    }
    pool->purged_slots = pool->free_slots;
    dc_heap_unlock(&arena->lock);
    dc_arenas_close(empty);
    return any;
}

/* A purge visits all of a pool's spans, so it waits until a good part of them is new to it. */
static bool is_worth_purging(const struct pool *pool, size_t slot_size)
{
    size_t free_slots = pool->free_slots;
    size_t idle = free_slots - dc_min(free_slots, pool->purged_slots);
    return idle * slot_size >= WORTH_PURGING && idle >= free_slots / 4;
}

bool dc_arenas_purge(bool everywhere)
{
    bool any = false;
    for (size_t i = 0; i < arenas_in_use() && dc_hooks_hear_of_discards(); i++)
        for (unsigned size_class = 0; size_class < DC_SIZE_CLASSES; size_class++) {
            struct pool *pool = &arenas[i].pools[size_class];
            if (everywhere ? pool->first != NULL
                           : is_worth_purging(pool, dc_class_size(size_class)))
                any |= purge_pool(&arenas[i], pool);
        }
    return any;
}

struct dc_slot_totals dc_arenas_count(void)
{
    struct dc_slot_totals totals = {0};
    for (size_t i = 0; i < arenas_in_use(); i++) {
        dc_heap_lock(&arenas[i].lock);
        for (unsigned size_class = 0; size_class < DC_SIZE_CLASSES; size_class++) {
            const struct pool *pool = &arenas[i].pools[size_class];
            totals.taken_bytes += (pool->all_slots - pool->free_slots) * dc_class_size(size_class);
            totals.free_slots += pool->free_slots;
        }
        dc_heap_unlock(&arenas[i].lock);
    }
    return totals;
}
