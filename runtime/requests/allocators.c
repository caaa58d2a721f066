#include "allocators.h"

#include "defcheck.h"
#include "fill.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/origin.h"

#include <pthread.h>

static struct dc_lock lock;

/* The owners of all pools, and of all MALLOCLIKE blocks. */
static struct dc_custom_block pools, loose_blocks;

/* What this thread's latest request freed, if anything. */
static _Thread_local struct dc_container just_freed;

/* Of the request that holds the lock. */
static bool comes_from_checked_code;

static struct dc_requester requester_at(dc_stack_id stack)
{
    return (struct dc_requester){dc_origin_of_stack(DC_ORIGIN_HEAP, stack),
                                 comes_from_checked_code};
}

/* Some allocators announce a realloc in place as a free and an allocation. */
static bool may_be_reallocation(const struct dc_custom_block *owner, uintptr_t address, size_t size)
{
    return address == just_freed.start && (owner == &loose_blocks || size != just_freed.size);
}

static void allocate(struct dc_custom_block *owner, uintptr_t address, size_t size, size_t redzone,
                     bool is_zeroed)
{
    if (!address)
        return;
    dc_stack_id stack = dc_request_stack();
    dc_custom_block_add(
        owner, (struct dc_container){DC_CONTAINER_HEAP_BLOCK, address, size, .allocated = stack})
        ->redzone = redzone;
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

static void release(struct dc_custom_block *block, dc_stack_id stack)
{
    block->container.kind = DC_CONTAINER_FREED_BLOCK;
    block->container.freed = stack;
    dc_mark_noaccess(block->container.start, block->container.size);
    dc_custom_block_retire(block);
}

static void release_chunk(struct dc_custom_block *chunk, dc_stack_id stack)
{
    struct dc_custom_block *inner =
        chunk->owner->frees_inner_blocks ? LIST_FIRST(&loose_blocks.members) : NULL;
    for (struct dc_custom_block *next; inner; inner = next) {
        next = LIST_NEXT(inner, siblings);
        if (inner->container.start - chunk->container.start < chunk->container.size)
            release(inner, stack);
    }
    release(chunk, stack);
}

static void free_by_name(struct dc_custom_block *block)
{
    block->owner->habits.frees_chunks = true;
    just_freed = block->container;
    release_chunk(block, dc_request_stack());
}

static void resize(struct dc_custom_block *block, size_t size, size_t redzone)
{
    uintptr_t start = block->container.start;
    size_t old_size = block->container.size;
    block->container.size = size;
    if (size > old_size)
        dc_fill_chunk(start + old_size, size - old_size, &block->owner->habits,
                      requester_at(dc_request_stack()));
    dc_mark_noaccess(start + size, dc_max(old_size, size) - size + redzone);
}

/* Keeps only what lies from `start` to `end`. */
static void trim(struct dc_custom_block *pool, uintptr_t start, uintptr_t end)
{
    dc_stack_id stack = dc_request_stack();
    for (struct dc_custom_block *chunk = LIST_FIRST(&pool->members), *next; chunk; chunk = next) {
        next = LIST_NEXT(chunk, siblings);
        uintptr_t old_start = chunk->container.start, old_end = old_start + chunk->container.size;
        uintptr_t new_start = dc_max(old_start, start), new_end = dc_min(old_end, end);
        if (new_start > new_end ||
            (new_start == new_end && (old_end > old_start || start == end))) {
            release_chunk(chunk, stack);
            continue;
        }
        dc_mark_noaccess(old_start, new_start - old_start);
        dc_mark_noaccess(new_end, old_end - new_end);
        dc_custom_block_move(chunk, new_start);
        chunk->container.size = new_end - new_start;
    }
}

static void create_pool(const uintptr_t *arguments)
{
    struct dc_custom_block *pool =
        dc_custom_block_add(&pools, (struct dc_container){.start = arguments[0]});
    pool->redzone = arguments[1];
    pool->is_zeroed = arguments[2];
    pool->frees_inner_blocks = arguments[3] & DEFCHECK_MEMPOOL_AUTO_FREE;
}

/*
 * Mesa's vc4 and v3d drivers announce each mapping of a GPU buffer as a block of unset bytes, for
 * the leak search. The GPU may have drawn there, or be drawing still, so it must not be filled.
 */
static bool announces_mapping(uintptr_t address, size_t size)
{
    return address % DC_PAGE_SIZE == 0 && dc_mapping_is_fickle(address) &&
           dc_shadow_covered(address, size) == size && dc_excused_size(address, size) == size;
}

/* These return an address that should have named a block or pool and does not, or 0. */
static uintptr_t serve_block(uintptr_t kind, const uintptr_t *arguments)
{
    if (kind == DEFCHECK_KIND_MALLOCLIKE) {
        allocate(&loose_blocks, arguments[0], arguments[1], arguments[2],
                 arguments[3] || announces_mapping(arguments[0], arguments[1]));
        return 0;
    }
    struct dc_custom_block *block = dc_custom_block_find(&loose_blocks, arguments[0]);
    if (!block || (kind == DEFCHECK_KIND_RESIZEINPLACE && block->container.size != arguments[1]))
        return arguments[0];
    if (kind == DEFCHECK_KIND_FREELIKE)
        free_by_name(block);
    else
        resize(block, arguments[2], arguments[3]);
    return 0;
}

static uintptr_t serve_pool(struct dc_custom_block *pool, uintptr_t kind,
                            const uintptr_t *arguments)
{
    struct dc_custom_block *chunk = dc_custom_block_find(pool, arguments[1]);
    if (kind == DEFCHECK_KIND_POOL_ALLOC) {
        allocate(pool, arguments[1], arguments[2], pool->redzone, pool->is_zeroed);
    } else if (kind == DEFCHECK_KIND_POOL_DESTROY) {
        trim(pool, 0, 0);
        dc_custom_block_retire(pool);
    } else if (kind == DEFCHECK_KIND_POOL_TRIM) {
        trim(pool, arguments[1], arguments[1] + arguments[2]);
    } else if (kind == DEFCHECK_KIND_POOL_MOVE) {
        dc_custom_block_move(pool, arguments[1]);
    } else if (!chunk) {
        return arguments[1];
    } else if (kind == DEFCHECK_KIND_POOL_FREE) {
        free_by_name(chunk);
    } else {
        dc_custom_block_move(chunk, arguments[2]);
        chunk->container.size = arguments[3];
    }
    return 0;
}

static void report_unknown_block(uintptr_t kind, uintptr_t address)
{
    struct dc_error error = {.kind = DC_ERROR_INVALID_FREE, .address = address};
    struct dc_container block = dc_heap_describe(address);
    if (kind == DEFCHECK_KIND_FREELIKE && block.kind == DC_CONTAINER_HEAP_BLOCK &&
        block.start == address) {
        error.kind = DC_ERROR_MISMATCHED_FREE;
        error.detail = "This block is from the heap, not from MALLOCLIKE_BLOCK";
        error.block = &block;
    }
    dc_report_error(&error);
}

uintptr_t dc_serve_allocator_request(uintptr_t kind, const uintptr_t *arguments, bool is_checked)
{
    uintptr_t invalid = 0;
    dc_lock(&lock);
    comes_from_checked_code = is_checked;
    struct dc_custom_block *pool =
        kind >= DEFCHECK_KIND_POOL_CREATE ? dc_custom_block_find(&pools, arguments[0]) : NULL;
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
        report_unknown_block(kind, invalid);
    return kind == DEFCHECK_KIND_POOL_EXISTS && pool;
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
