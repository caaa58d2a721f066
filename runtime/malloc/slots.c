/* Small slots, by size class: each thread has a cache and a quarantine over its arena. */
#include "slots.h"

#include "extents.h"
#include "heap-lock.h"
#include "policy.h"
#include "quarantine.h"
#include "size-classes.h"
#include "spans.h"

#include "runtime/options/options.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/layout.h"

#include <pthread.h>

#define CACHED_SLOTS 32
#define CACHED_BYTES ((size_t)16 << 10)

/*
 * Hundreds of threads cannot each keep slots of every size. So a thread takes its first few of a
 * class one by one from a common arena, and its cache then grows with the use that it has seen.
 */
#define UNCACHED_TAKES 16
#define TAKES_FOR_A_CACHED_SLOT 8

/* Idle slots are purged each time that the heap has grown by this much, or by an eighth. */
#define GROWTH_BETWEEN_PURGES ((size_t)4 << 20)

struct thread_heap {
    struct thread_heap *next, *next_idle;
    struct dc_arena *arena;
    struct dc_quarantine quarantine;
    struct cache {
        uintptr_t *slots;
        uint8_t next, count;
        uint16_t takes; /* counted until the cache has its full size */
    } caches[DC_SIZE_CLASSES];
};

static struct dc_heap_lock idle_lock;
static struct thread_heap *idle_heaps, *_Atomic all_heaps;
static pthread_key_t exit_key;
static bool exit_key_exists;

static __thread struct thread_heap *own_heap;
static __thread bool thread_is_ending;

void dc_slots_start(void)
{
    dc_heap_lock_across_forks(&idle_lock);
    dc_quarantines_start();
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
    if (!heap && (heap = dc_allocate_forever(sizeof *heap))) {
        heap->arena = dc_arena_for_new_thread();
        heap->next = all_heaps;
        all_heaps = heap;
    }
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

/* A slot goes cold in quarantine, and filling it would stall on both its bytes and its states.
 * Unless this is inlined at once, gcc finds that it has no effect and drops it. */
__attribute__((always_inline)) static inline void prefetch_slot(uintptr_t slot, size_t size)
{
    uintptr_t last = slot + size - 1;
    __builtin_prefetch((void *)slot, 1);
    __builtin_prefetch((void *)last, 1);
    if (dc_marks_are_deferred)
        return;
    __builtin_prefetch(dc_state_at(slot), 1);
    __builtin_prefetch(dc_state_at(last), 1);
}

static __attribute__((noinline)) uintptr_t take_from_arena(struct thread_heap *heap,
                                                           unsigned size_class)
{
    struct cache *cache = &heap->caches[size_class];
    if (!cache->slots && cache->takes >= UNCACHED_TAKES)
        cache->slots = dc_allocate_forever(CACHED_SLOTS * sizeof *cache->slots);
    if (!cache->slots) {
        uintptr_t slot = 0;
        cache->takes += dc_arena_take(dc_common_arena(), size_class, &slot, 1);
        return slot;
    }
    size_t most = dc_max(1, dc_min(CACHED_SLOTS, CACHED_BYTES / dc_class_size(size_class)));
    size_t wanted = dc_min(most, cache->takes / TAKES_FOR_A_CACHED_SLOT);
    cache->count = (uint8_t)dc_arena_take(heap->arena, size_class, cache->slots, wanted);
    cache->takes += wanted < most ? cache->count : 0;
    cache->next = cache->count > 0;
    return cache->count ? cache->slots[0] : 0;
}

uintptr_t dc_slot_take(size_t size, size_t alignment)
{
    unsigned size_class = dc_class_of(size);
    while (DC_UNLIKELY(alignment > DC_HEAP_ALIGNMENT) && dc_class_size(size_class) % alignment)
        size_class++;
    struct thread_heap *heap = enter_heap();
    if (!heap)
        return 0;
    struct cache *cache = &heap->caches[size_class];
    uintptr_t slot = DC_LIKELY(cache->next < cache->count) ? cache->slots[cache->next++]
                                                           : take_from_arena(heap, size_class);
    if (cache->next < cache->count)
        prefetch_slot(cache->slots[cache->next], size);
    leave_heap(heap);
    return slot;
}

void dc_slots_tidy(void)
{
    static atomic_size_t growth_at_purge;
    size_t growth = dc_span_growth, limit = dc_dirty_limit(dc_span_bytes);
    if (growth - growth_at_purge >= dc_max(GROWTH_BETWEEN_PURGES, dc_span_bytes / 8) &&
        limit != SIZE_MAX) {
        growth_at_purge = growth;
        dc_arenas_purge(false);
    }
    if (dc_dirty_bytes() > limit)
        dc_extents_trim(limit - limit / 4);
}

void dc_slot_give_back(const struct dc_block *block)
{
    if (DC_LIKELY(own_heap && dc_quarantine_add_quickly(&own_heap->quarantine, block)))
        return;
    struct thread_heap *heap = enter_heap();
    if (!heap)
        return;
    if (dc_quarantine_add(&heap->quarantine, block) && dc_may_give_pages_up(0))
        dc_slots_tidy();
    leave_heap(heap);
}

void dc_slots_check_quarantines(void)
{
    for (const struct thread_heap *heap = all_heaps; heap; heap = heap->next)
        dc_quarantine_check(&heap->quarantine);
}

void dc_slots_release_quarantines(void)
{
    if (own_heap)
        dc_quarantine_empty(&own_heap->quarantine);
    dc_heap_lock(&idle_lock);
    struct thread_heap *heap = idle_heaps;
    idle_heaps = NULL;
    dc_heap_unlock(&idle_lock);
    for (struct thread_heap *next; heap; heap = next) {
        next = heap->next_idle;
        dc_quarantine_empty(&heap->quarantine);
        set_idle(heap);
    }
}

/* Other threads' figures may be changing, so the sums are kept from wrapping. */
struct dc_slot_totals dc_slots_count(void)
{
    struct dc_slot_totals totals = dc_arenas_count();
    size_t free_bytes = 0;
    for (const struct thread_heap *heap = all_heaps; heap; heap = heap->next) {
        struct dc_waiting_slots waiting = dc_quarantine_count(&heap->quarantine);
        free_bytes += waiting.bytes;
        totals.free_slots += waiting.count;
        for (unsigned size_class = 0; size_class < DC_SIZE_CLASSES; size_class++) {
            size_t count = heap->caches[size_class].count;
            count -= dc_min(count, heap->caches[size_class].next);
            free_bytes += count * dc_class_size(size_class);
            totals.free_slots += count;
        }
    }
    totals.taken_bytes -= dc_min(totals.taken_bytes, free_bytes);
    return totals;
}
