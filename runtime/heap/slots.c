/* Small slots, by size class: each thread has a cache and a quarantine over shared pools. */
#include "slots.h"

#include "../shadow/layout.h"

#include "internal/options.h"

#include <pthread.h>
#include <string.h>

/* Sizes go up by 16 bytes to 128, and then in eight steps to each power of two. */
#define LINEAR_CLASSES 8
#define LINEAR_LIMIT_BITS 7
#define STEP_BITS 3
#define STEPS (1 << STEP_BITS)
#define CLASSES (LINEAR_CLASSES + STEPS * 11)

#define CACHED_SLOTS 64
#define CACHED_BYTES ((size_t)32 << 10)
#define REGION_SIZE ((size_t)4 << 20)

/* Threads of different arenas keep to their own spans, and so to their own cache lines. */
#define ARENAS 16

struct slot_stack {
    uintptr_t *slots;
    size_t count, capacity;
};

struct pool {
    struct slot_stack free;
    uintptr_t unused, unused_end;
};

struct arena {
    _Alignas(64) struct dc_lock lock;
    struct pool pools[CLASSES];
};

struct thread_heap {
    struct thread_heap *next_idle;
    struct arena *arena;
    struct {
        uintptr_t *entries; /* a ring; each is a slot's address and its class, in two words */
        size_t oldest, count, capacity, bytes;
    } quarantine;
    struct cache {
        size_t count;
        uintptr_t slots[CACHED_SLOTS];
    } caches[CLASSES];
};

static struct arena arenas[ARENAS];

static struct dc_lock region_lock;
static uintptr_t region, region_end;

static struct dc_lock idle_lock;
static struct thread_heap *idle_heaps;
static atomic_size_t heap_count;
static pthread_key_t exit_key;
static bool exit_key_exists;

static __thread struct thread_heap *own_heap;
static __thread bool thread_is_ending;

static unsigned class_of(size_t size)
{
    if (size <= 1 << LINEAR_LIMIT_BITS)
        return (unsigned)(size - 1) / DC_HEAP_ALIGNMENT;
    unsigned power = 31 - (unsigned)__builtin_clz((unsigned)size - 1);
    return LINEAR_CLASSES + STEPS * (power - LINEAR_LIMIT_BITS) +
           (unsigned)((size - 1) >> (power - STEP_BITS)) % STEPS;
}

static size_t size_of(unsigned size_class)
{
    if (size_class < LINEAR_CLASSES)
        return ((size_t)size_class + 1) * DC_HEAP_ALIGNMENT;
    unsigned step = size_class - LINEAR_CLASSES;
    return (size_t)(STEPS + 1 + step % STEPS) << (LINEAR_LIMIT_BITS - STEP_BITS + step / STEPS);
}

static size_t batch_of(unsigned size_class)
{
    return dc_max(1, dc_min(CACHED_SLOTS, CACHED_BYTES / size_of(size_class)) / 2);
}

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

static bool add_span(struct pool *pool, unsigned size_class)
{
    size_t slot_size = size_of(size_class), size = dc_round_up(4 * slot_size, DC_SPAN_UNIT);
    uintptr_t start = carve(size);
    struct dc_span *span = start ? dc_span_create(size / slot_size) : NULL;
    if (!span)
        return false;
    span->start = start;
    span->size = size;
    span->slot_size = slot_size;
    span->reciprocal = (UINT64_C(1) << DC_RECIPROCAL_BITS) / slot_size + 1;
    span->size_class = size_class;
    dc_span_publish(span, span);
    pool->unused = start;
    pool->unused_end = start + size / slot_size * slot_size;
    return true;
}

/* Takes a batch if the pool has at least `least` free slots. */
static void take_free(struct cache *cache, struct arena *arena, unsigned size_class, size_t least)
{
    struct pool *pool = &arena->pools[size_class];
    if (__atomic_load_n(&pool->free.count, __ATOMIC_RELAXED) < least)
        return;
    dc_heap_lock(&arena->lock);
    if (pool->free.count >= least) {
        cache->count = dc_min(batch_of(size_class), pool->free.count);
        pool->free.count -= cache->count;
        memcpy(cache->slots, pool->free.slots + pool->free.count, cache->count * sizeof(uintptr_t));
    }
    dc_heap_unlock(&arena->lock);
}

static void take_unused(struct cache *cache, struct arena *arena, unsigned size_class)
{
    struct pool *pool = &arena->pools[size_class];
    size_t size = size_of(size_class);
    dc_heap_lock(&arena->lock);
    if (pool->unused < pool->unused_end || add_span(pool, size_class)) {
        cache->count = dc_min(batch_of(size_class), (pool->unused_end - pool->unused) / size);
        for (size_t i = cache->count; i-- > 0; pool->unused += size)
            cache->slots[i] = pool->unused;
    }
    dc_heap_unlock(&arena->lock);
}

static __attribute__((noinline)) void refill(struct thread_heap *heap, unsigned size_class)
{
    struct cache *cache = &heap->caches[size_class];
    take_free(cache, heap->arena, size_class, 1);
    /* Slots pile up in the arena of a thread that frees what others allocate. */
    size_t surplus = DC_SPAN_UNIT / size_of(size_class) + 1;
    for (size_t i = 0; !cache->count && i < dc_min(heap_count, ARENAS); i++)
        take_free(cache, &arenas[i], size_class, surplus);
    if (!cache->count)
        take_unused(cache, heap->arena, size_class);
}

static bool grow(struct slot_stack *stack)
{
    size_t capacity = dc_max(2 * stack->capacity, DC_PAGE_SIZE / sizeof(uintptr_t));
    uintptr_t *slots = dc_pages_map(capacity * sizeof *slots);
    if (!slots)
        return false;
    if (stack->slots) {
        memcpy(slots, stack->slots, stack->count * sizeof *slots);
        dc_pages_unmap(stack->slots, stack->capacity * sizeof *slots);
    }
    stack->slots = slots;
    stack->capacity = capacity;
    return true;
}

static __attribute__((noinline)) void spill(struct thread_heap *heap, unsigned size_class)
{
    struct cache *cache = &heap->caches[size_class];
    struct arena *arena = heap->arena;
    struct pool *pool = &arena->pools[size_class];
    size_t batch = batch_of(size_class);
    cache->count -= batch;
    dc_heap_lock(&arena->lock);
    if (pool->free.count + batch <= pool->free.capacity || grow(&pool->free)) {
        memcpy(pool->free.slots + pool->free.count, cache->slots + cache->count,
               batch * sizeof(uintptr_t));
        pool->free.count += batch;
    }
    dc_heap_unlock(&arena->lock);
}

static void set_idle(struct thread_heap *heap)
{
    dc_heap_lock(&idle_lock);
    heap->next_idle = idle_heaps;
    idle_heaps = heap;
    dc_heap_unlock(&idle_lock);
}

static void end_thread(void *heap)
{
    own_heap = NULL;
    thread_is_ending = true;
    set_idle(heap);
}

static struct thread_heap *adopt_heap(void)
{
    dc_heap_lock(&idle_lock);
    struct thread_heap *heap = idle_heaps;
    if (heap)
        idle_heaps = heap->next_idle;
    if (!exit_key_exists)
        exit_key_exists = pthread_key_create(&exit_key, end_thread) == 0;
    if (!heap && (heap = dc_allocate_forever(sizeof *heap)))
        heap->arena = &arenas[heap_count++ % ARENAS];
    dc_heap_unlock(&idle_lock);
    if (heap && !thread_is_ending) {
        own_heap = heap;
        if (exit_key_exists)
            pthread_setspecific(exit_key, heap);
    }
    return heap;
}

/* A thread past its destructors borrows a heap for each call. */
static struct thread_heap *enter_heap(void)
{
    return DC_LIKELY(own_heap) ? own_heap : adopt_heap();
}

static void leave_heap(struct thread_heap *heap)
{
    if (DC_UNLIKELY(heap != own_heap))
        set_idle(heap);
}

/* A slot goes cold in quarantine, and filling it would stall on both its bytes and its states. */
static inline void prefetch_slot(uintptr_t slot, size_t size)
{
    uintptr_t last = slot + size - 1;
    __builtin_prefetch((void *)slot, 1);
    __builtin_prefetch((void *)last, 1);
    __builtin_prefetch(dc_state_at(slot), 1);
    __builtin_prefetch(dc_state_at(last), 1);
}

uintptr_t dc_slot_take(size_t size, size_t alignment)
{
    unsigned size_class = class_of(size);
    while (DC_UNLIKELY(alignment > DC_HEAP_ALIGNMENT) && size_of(size_class) % alignment)
        size_class++;
    struct thread_heap *heap = enter_heap();
    if (!heap)
        return 0;
    struct cache *cache = &heap->caches[size_class];
    if (DC_UNLIKELY(!cache->count))
        refill(heap, size_class);
    uintptr_t slot = cache->count ? cache->slots[--cache->count] : 0;
    if (cache->count)
        prefetch_slot(cache->slots[cache->count - 1], size);
    leave_heap(heap);
    return slot;
}

static void make_reusable(struct thread_heap *heap, uintptr_t slot, unsigned size_class)
{
    struct cache *cache = &heap->caches[size_class];
    prefetch_slot(slot, size_of(size_class));
    cache->slots[cache->count++] = slot;
    if (cache->count == CACHED_SLOTS || (cache->count - 1) * size_of(size_class) >= CACHED_BYTES)
        spill(heap, size_class);
}

static void release_oldest(struct thread_heap *heap)
{
    const uintptr_t *entry = &heap->quarantine.entries[2 * heap->quarantine.oldest];
    heap->quarantine.oldest = (heap->quarantine.oldest + 1) & (heap->quarantine.capacity - 1);
    heap->quarantine.count--;
    heap->quarantine.bytes -= size_of((unsigned)entry[1]);
    make_reusable(heap, entry[0], (unsigned)entry[1]);
}

static bool grow_quarantine(struct thread_heap *heap)
{
    size_t entry_size = 2 * sizeof(uintptr_t), old = heap->quarantine.capacity;
    size_t capacity = dc_max(2 * old, DC_PAGE_SIZE / entry_size);
    uintptr_t *entries = dc_pages_map(capacity * entry_size);
    if (!entries)
        return false;
    if (old) {
        /* Two copies in a row hold the ring's entries in order, wherever it starts. */
        memcpy(entries, heap->quarantine.entries, old * entry_size);
        memcpy(entries + 2 * old, heap->quarantine.entries, old * entry_size);
        dc_pages_unmap(heap->quarantine.entries, old * entry_size);
    }
    heap->quarantine.entries = entries;
    heap->quarantine.capacity = capacity;
    return true;
}

void dc_slot_give_back(const struct dc_block *block)
{
    struct thread_heap *heap = enter_heap();
    if (!heap)
        return;
    if (heap->quarantine.count < heap->quarantine.capacity || grow_quarantine(heap)) {
        size_t index =
            (heap->quarantine.oldest + heap->quarantine.count++) & (heap->quarantine.capacity - 1);
        heap->quarantine.entries[2 * index] = block->start;
        heap->quarantine.entries[2 * index + 1] = block->span->size_class;
        heap->quarantine.bytes += block->span->slot_size;
    } else {
        make_reusable(heap, block->start, block->span->size_class);
    }
    while (heap->quarantine.bytes > dc_options.freelist_vol)
        release_oldest(heap);
    leave_heap(heap);
}

void dc_slots_for_each_lock(void (*act)(struct dc_lock *))
{
    act(&idle_lock);
    for (size_t i = 0; i < ARENAS; i++)
        act(&arenas[i].lock);
    act(&region_lock);
    act(dc_large_slots_lock());
}
