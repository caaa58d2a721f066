/*
 * Slots go out a span at a time and in address order, whatever order they were freed in. Blocks
 * that are allocated together then share cache lines and pages, and so do their states.
 */
#include "arenas.h"

#include "size-classes.h"

#define REGION_SIZE ((size_t)4 << 20)

/* Threads of different arenas keep to their own spans, and so to their own cache lines. */
#define ARENAS 16

#define WORD_BITS 64
#define BIT(index) (UINT64_C(1) << (index) % WORD_BITS)

_Static_assert(DC_SPAN_UNIT / DC_HEAP_ALIGNMENT <= (size_t)WORD_BITS * WORD_BITS,
               "one word must cover a span's words of free slots");

/* A queue, so that a span has time to gather free slots before its turn comes. */
struct pool {
    struct dc_span *first, *last;
    size_t free_slots;
};

struct dc_arena {
    _Alignas(64) struct dc_lock lock;
    struct pool pools[DC_SIZE_CLASSES];
};

static struct dc_arena arenas[ARENAS];
static atomic_size_t arenas_dealt;

static struct dc_lock region_lock;
static uintptr_t region, region_end;

static uintptr_t carve(size_t size)
{
    dc_heap_lock(&region_lock);
    if (region_end - region < size) {
        region = dc_map_units(REGION_SIZE, DC_SPAN_UNIT);
        region_end = region ? region + REGION_SIZE : 0;
    }
    uintptr_t start = region;
    region += start ? size : 0;
    dc_heap_unlock(&region_lock);
    return start;
}

static inline void add_free(struct dc_span *span, size_t word, uint64_t slots, size_t count)
{
    struct pool *pool = &span->arena->pools[span->size_class];
    if (!span->words_with_free) {
        span->next_spare = NULL;
        *(pool->first ? &pool->last->next_spare : &pool->first) = span;
        pool->last = span;
    }
    span->words_with_free |= BIT(word);
    span->free_bits[word] |= slots;
    pool->free_slots += count;
}

static void add_span(struct dc_arena *arena, unsigned size_class)
{
    size_t slot_size = dc_class_size(size_class), size = dc_round_up(4 * slot_size, DC_SPAN_UNIT);
    size_t slots = size / slot_size;
    uintptr_t start = carve(size);
    uint64_t *free_bits = start ? dc_allocate_forever(dc_round_up(slots, WORD_BITS) / 8) : NULL;
    struct dc_span *span = free_bits ? dc_span_create(slots) : NULL;
    if (!span)
        return;
    span->start = start;
    span->size = size;
    span->slot_size = slot_size;
    span->reciprocal = (UINT64_C(1) << DC_RECIPROCAL_BITS) / slot_size + 1;
    span->size_class = size_class;
    span->arena = arena;
    span->free_bits = free_bits;
    for (size_t first = 0; first < slots; first += WORD_BITS) {
        size_t count = dc_min(slots - first, WORD_BITS);
        add_free(span, first / WORD_BITS, UINT64_MAX >> (WORD_BITS - count), count);
    }
    dc_span_publish(span, span);
}

static size_t take_from_pool(struct pool *pool, uintptr_t *slots, size_t most)
{
    size_t count = 0;
    while (count < most && pool->first) {
        struct dc_span *span = pool->first;
        size_t word = (size_t)__builtin_ctzll(span->words_with_free), size = span->slot_size;
        uintptr_t start = span->start + word * WORD_BITS * size;
        uint64_t bits = span->free_bits[word];
        for (; bits && count < most; bits &= bits - 1)
            slots[count++] = start + (size_t)__builtin_ctzll(bits) * size;
        span->free_bits[word] = bits;
        if (!bits && !(span->words_with_free &= ~BIT(word)))
            pool->first = span->next_spare;
    }
    pool->free_slots -= count;
    return count;
}

static bool has_free(struct dc_arena *arena, unsigned size_class, size_t least)
{
    return __atomic_load_n(&arena->pools[size_class].free_slots, __ATOMIC_RELAXED) >= least;
}

/* Slots pile up in the arena of a thread that no longer allocates. A new span is no surplus. */
static size_t take_surplus(unsigned size_class, uintptr_t *slots, size_t most)
{
    size_t surplus = 4 * (DC_SPAN_UNIT / dc_class_size(size_class) + 1), count = 0;
    for (size_t i = 0; !count && i < dc_min(arenas_dealt, ARENAS); i++)
        if (has_free(&arenas[i], size_class, surplus)) {
            dc_heap_lock(&arenas[i].lock);
            count = take_from_pool(&arenas[i].pools[size_class], slots, most);
            dc_heap_unlock(&arenas[i].lock);
        }
    return count;
}

struct dc_arena *dc_arena_for_new_thread(void)
{
    return &arenas[arenas_dealt++ % ARENAS];
}

size_t dc_arena_take(struct dc_arena *arena, unsigned size_class, uintptr_t *slots, size_t most)
{
    size_t count = has_free(arena, size_class, 1) ? 0 : take_surplus(size_class, slots, most);
    if (count)
        return count;
    dc_heap_lock(&arena->lock);
    if (!arena->pools[size_class].first)
        add_span(arena, size_class);
    count = take_from_pool(&arena->pools[size_class], slots, most);
    dc_heap_unlock(&arena->lock);
    return count;
}

void dc_arenas_give_back(const struct dc_freed_slot *slots, size_t count)
{
    for (const struct dc_freed_slot *end = slots + count; slots < end;) {
        struct dc_arena *arena = slots->span->arena;
        dc_heap_lock(&arena->lock);
        for (; slots < end && slots->span->arena == arena; slots++)
            add_free(slots->span, slots->index / WORD_BITS, BIT(slots->index), 1);
        dc_heap_unlock(&arena->lock);
    }
}

void dc_arenas_for_each_lock(void (*act)(struct dc_lock *))
{
    for (size_t i = 0; i < ARENAS; i++)
        act(&arenas[i].lock);
    act(&region_lock);
}
