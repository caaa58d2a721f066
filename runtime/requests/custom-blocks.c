#include "custom-blocks.h"

#include "../shadow/mappings.h"
#include "../shadow/origin.h"
#include "defcheck.h"
#include "fill.h"

#include "internal/options.h"
#include "internal/report.h"
#include "internal/sparse.h"

#include <pthread.h>
#include <sys/queue.h>

#define BUCKET_BITS 20

/* So many freed blocks stay on record, for reports. */
#define REMEMBERED_FREES 4096

/* A block, or a pool, which is named by `place.start`. */
struct entry {
    struct dc_place place; /* of unknown kind for a pool */
    struct entry *owner;
    size_t redzone;
    bool is_zeroed;
    bool frees_inner_blocks;
    struct dc_allocator_habits habits;
    LIST_ENTRY(entry) bucket, siblings;
    LIST_HEAD(, entry) members;
    STAILQ_ENTRY(entry) freed;
};

LIST_HEAD(bucket, entry);

static struct dc_lock lock;
static struct dc_sparse entries, buckets;
static atomic_size_t entry_count;
static STAILQ_HEAD(, entry) freed = STAILQ_HEAD_INITIALIZER(freed);
static size_t freed_count;

/* The owners of all pools, and of all MALLOCLIKE blocks. */
static struct entry pools, loose_blocks;

/* What this thread's latest request freed, if anything. */
static _Thread_local struct dc_place just_freed;

/* Of the request that holds the lock. */
static bool comes_from_checked_code;

static struct entry *entry_at(size_t index)
{
    return dc_sparse_make(&entries, index, sizeof(struct entry));
}

static struct bucket *bucket_of(uintptr_t address)
{
    return dc_sparse_make(&buckets, dc_hash(address, BUCKET_BITS), sizeof(struct bucket));
}

static struct entry *find(const struct entry *owner, uintptr_t address)
{
    struct entry *entry = LIST_FIRST(bucket_of(address));
    while (entry && (entry->owner != owner || entry->place.start != address))
        entry = LIST_NEXT(entry, bucket);
    return entry;
}

static struct entry *add(struct entry *owner, struct dc_place place)
{
    struct entry *entry = STAILQ_FIRST(&freed);
    if (freed_count > REMEMBERED_FREES) {
        STAILQ_REMOVE_HEAD(&freed, freed);
        freed_count--;
    } else {
        entry = entry_at(entry_count++);
    }
    *entry = (struct entry){.place = place, .owner = owner, .redzone = owner->redzone};
    LIST_INSERT_HEAD(bucket_of(place.start), entry, bucket);
    LIST_INSERT_HEAD(&owner->members, entry, siblings);
    return entry;
}

static void move(struct entry *entry, uintptr_t address)
{
    LIST_REMOVE(entry, bucket);
    entry->place.start = address;
    LIST_INSERT_HEAD(bucket_of(address), entry, bucket);
}

static void retire(struct entry *entry)
{
    LIST_REMOVE(entry, bucket);
    LIST_REMOVE(entry, siblings);
    STAILQ_INSERT_TAIL(&freed, entry, freed);
    freed_count++;
}

static dc_stack_id stack_here(void)
{
    return dc_stack_capture(dc_options.num_callers);
}

static struct dc_requester requester_at(dc_stack_id stack)
{
    return (struct dc_requester){dc_origin_of_stack(DC_ORIGIN_HEAP, stack),
                                 comes_from_checked_code};
}

/* Some allocators announce a realloc in place as a free and an allocation. */
static bool may_be_reallocation(const struct entry *owner, uintptr_t address, size_t size)
{
    return address == just_freed.start && (owner == &loose_blocks || size != just_freed.size);
}

static void allocate(struct entry *owner, uintptr_t address, size_t size, size_t redzone,
                     bool is_zeroed)
{
    if (!address)
        return;
    dc_stack_id stack = stack_here();
    add(owner, (struct dc_place){DC_PLACE_HEAP_BLOCK, address, size, .allocated = stack})->redzone =
        redzone;
    dc_mark_noaccess(address - redzone, redzone);
    dc_mark_noaccess(address + size, redzone);
    if (is_zeroed) {
        dc_request_defined(address, size);
        return;
    }
    size_t live = may_be_reallocation(owner, address, size) ? dc_min(just_freed.size, size) : 0;
    dc_request_undefined(address, live, requester_at(stack));
    dc_fill_chunk(address + live, size - live, &owner->habits, requester_at(stack));
}

static void release(struct entry *block, dc_stack_id stack)
{
    block->place.kind = DC_PLACE_FREED_BLOCK;
    block->place.freed = stack;
    dc_mark_noaccess(block->place.start, block->place.size);
    retire(block);
}

static void release_chunk(struct entry *chunk, dc_stack_id stack)
{
    struct entry *inner =
        chunk->owner->frees_inner_blocks ? LIST_FIRST(&loose_blocks.members) : NULL;
    for (struct entry *next; inner; inner = next) {
        next = LIST_NEXT(inner, siblings);
        if (inner->place.start - chunk->place.start < chunk->place.size)
            release(inner, stack);
    }
    release(chunk, stack);
}

static void free_by_name(struct entry *block)
{
    block->owner->habits.frees_chunks = true;
    just_freed = block->place;
    release_chunk(block, stack_here());
}

static void resize(struct entry *block, size_t size, size_t redzone)
{
    uintptr_t start = block->place.start;
    size_t old_size = block->place.size;
    block->place.size = size;
    if (size > old_size)
        dc_fill_chunk(start + old_size, size - old_size, &block->owner->habits,
                      requester_at(stack_here()));
    dc_mark_noaccess(start + size, dc_max(old_size, size) - size + redzone);
}

/* Keeps only what lies from `start` to `end`. */
static void trim(struct entry *pool, uintptr_t start, uintptr_t end)
{
    dc_stack_id stack = stack_here();
    for (struct entry *chunk = LIST_FIRST(&pool->members), *next; chunk; chunk = next) {
        next = LIST_NEXT(chunk, siblings);
        uintptr_t old_start = chunk->place.start, old_end = old_start + chunk->place.size;
        uintptr_t new_start = dc_max(old_start, start), new_end = dc_min(old_end, end);
        if (new_start > new_end ||
            (new_start == new_end && (old_end > old_start || start == end))) {
            release_chunk(chunk, stack);
            continue;
        }
        dc_mark_noaccess(old_start, new_start - old_start);
        dc_mark_noaccess(new_end, old_end - new_end);
        move(chunk, new_start);
        chunk->place.size = new_end - new_start;
    }
}

static void create_pool(const uintptr_t *arguments)
{
    struct entry *pool = add(&pools, (struct dc_place){.start = arguments[0]});
    pool->redzone = arguments[1];
    pool->is_zeroed = arguments[2];
    pool->frees_inner_blocks = arguments[3] & DEFCHECK_MEMPOOL_AUTO_FREE;
}

/* These return an address that should have named a block or pool and does not, or 0. */
static uintptr_t serve_block(uintptr_t kind, const uintptr_t *arguments)
{
    if (kind == DEFCHECK_KIND_MALLOCLIKE) {
        allocate(&loose_blocks, arguments[0], arguments[1], arguments[2], arguments[3]);
        return 0;
    }
    struct entry *block = find(&loose_blocks, arguments[0]);
    if (!block || (kind == DEFCHECK_KIND_RESIZEINPLACE && block->place.size != arguments[1]))
        return arguments[0];
    if (kind == DEFCHECK_KIND_FREELIKE)
        free_by_name(block);
    else
        resize(block, arguments[2], arguments[3]);
    return 0;
}

static uintptr_t serve_pool(struct entry *pool, uintptr_t kind, const uintptr_t *arguments)
{
    struct entry *chunk = find(pool, arguments[1]);
    if (kind == DEFCHECK_KIND_POOL_ALLOC) {
        allocate(pool, arguments[1], arguments[2], pool->redzone, pool->is_zeroed);
    } else if (kind == DEFCHECK_KIND_POOL_DESTROY) {
        trim(pool, 0, 0);
        retire(pool);
    } else if (kind == DEFCHECK_KIND_POOL_TRIM) {
        trim(pool, arguments[1], arguments[1] + arguments[2]);
    } else if (kind == DEFCHECK_KIND_POOL_MOVE) {
        move(pool, arguments[1]);
    } else if (!chunk) {
        return arguments[1];
    } else if (kind == DEFCHECK_KIND_POOL_FREE) {
        free_by_name(chunk);
    } else {
        move(chunk, arguments[2]);
        chunk->place.size = arguments[3];
    }
    return 0;
}

uintptr_t dc_serve_allocator_request(uintptr_t kind, const uintptr_t *arguments, bool is_checked)
{
    uintptr_t invalid = 0;
    dc_lock(&lock);
    comes_from_checked_code = is_checked;
    struct entry *pool = kind >= DEFCHECK_KIND_POOL_CREATE ? find(&pools, arguments[0]) : NULL;
    if (kind < DEFCHECK_KIND_POOL_CREATE)
        invalid = serve_block(kind, arguments);
    else if (kind == DEFCHECK_KIND_POOL_CREATE)
        create_pool(arguments);
    else if (kind != DEFCHECK_KIND_POOL_EXISTS)
        invalid = pool ? serve_pool(pool, kind, arguments) : arguments[0];
    dc_unlock(&lock);
    if (kind != DEFCHECK_KIND_FREELIKE && kind != DEFCHECK_KIND_POOL_FREE)
        just_freed.start = 0;
    if (invalid)
        dc_report(&(struct dc_error){.kind = DC_ERROR_INVALID_FREE, .address = invalid});
    return kind == DEFCHECK_KIND_POOL_EXISTS && pool;
}

static bool describes_better(const struct dc_place *place, const struct dc_place *best)
{
    if (place->kind != best->kind)
        return best->kind == DC_PLACE_UNKNOWN || place->kind == DC_PLACE_HEAP_BLOCK;
    return place->size <= best->size;
}

struct dc_place dc_custom_block_describe(uintptr_t address)
{
    struct dc_place best = {.kind = DC_PLACE_UNKNOWN};
    for (size_t i = 0; i < entry_count; i++) {
        const struct entry *entry = entry_at(i);
        if (entry->place.kind != DC_PLACE_UNKNOWN &&
            address - entry->place.start < entry->place.size + entry->redzone &&
            describes_better(&entry->place, &best))
            best = entry->place;
    }
    return best;
}

void dc_for_each_custom_block(void (*visit)(const struct dc_place *block, void *context),
                              void *context)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entry_at(i)->place.kind == DC_PLACE_HEAP_BLOCK)
            visit(&entry_at(i)->place, context);
}

static void before_fork(void)
{
    dc_lock(&lock);
}

static void after_fork(void)
{
    dc_unlock(&lock);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(before_fork, after_fork, after_fork);
}
