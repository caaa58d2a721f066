/* The malloc family. C++'s operator new and libc's reallocarray call these. */
#include "family.h"
#include "slots.h"

#include "../shadow/records.h"
#include "../stack/allocation.h"
#include "../usage/usage.h"

#include "internal/report.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* Slack is recorded in 30 bits. */
#define MAX_GROWTH_ROOM ((size_t)256 << 20)

struct request {
    size_t size;
    size_t alignment;
    size_t growth_room;
    enum dc_contents contents;
};

static inline void fill(uintptr_t start, size_t size, enum dc_contents contents)
{
    if (contents == DC_CONTENTS_FRESH) {
        dc_fill_fresh_slot(start, size);
    } else {
        memset((void *)start, 0, size);
        dc_states_clear(start, size);
    }
}

static inline uintptr_t take_slot(struct request request)
{
    if (request.size > PTRDIFF_MAX)
        return 0;
    size_t needed = request.size + DC_REDZONE + request.growth_room;
    if (needed > DC_LARGEST_SLOT || request.alignment > DC_SPAN_UNIT)
        return dc_large_slot_take(needed, request.alignment, request.contents);
    uintptr_t start = dc_slot_take(needed, request.alignment);
    if (start)
        fill(start, request.size, request.contents);
    return start;
}

static void count_as_gone(const struct dc_block *block)
{
    if (DC_UNLIKELY(dc_memory_is_profiled))
        dc_memory_profile_heap(block->record->allocated, -1, dc_block_size(block));
}

static void set_live(const struct dc_block *block, size_t size, dc_stack_id stack)
{
    if (DC_UNLIKELY(dc_memory_is_profiled))
        dc_memory_profile_heap(stack, 1, size);
    *block->record = (struct dc_block_record){
        .slack = block->span->slot_size - size, .status = DC_BLOCK_LIVE, .allocated = stack};
}

__attribute__((always_inline)) static inline bool find_room(struct request request,
                                                            struct dc_block *block)
{
    if (DC_LIKELY(dc_block_at(take_slot(request), block)))
        return true;
    errno = ENOMEM;
    return false;
}

__attribute__((always_inline)) static inline void *allocate(struct request request,
                                                            dc_stack_id stack)
{
    struct dc_block block;
    if (!find_room(request, &block))
        return NULL;
    set_live(&block, request.size, stack);
    return (void *)block.start;
}

static bool find_live(const void *pointer, struct dc_block *block)
{
    return dc_block_at((uintptr_t)pointer, block) && block->start == (uintptr_t)pointer &&
           block->record->status == DC_BLOCK_LIVE;
}

static bool find_for_freeing(const void *pointer, struct dc_block *block)
{
    if (DC_LIKELY(find_live(pointer, block)))
        return true;
    dc_report(&(struct dc_error){.kind = DC_ERROR_INVALID_FREE, .address = (uintptr_t)pointer});
    return false;
}

static void release(const struct dc_block *block, dc_stack_id stack)
{
    count_as_gone(block);
    block->record->freed = stack;
    block->record->status = DC_BLOCK_FREED;
    if (block->span->is_large)
        dc_large_slot_give_back(block->span);
    else
        dc_slot_give_back(block);
}

static void *resize(void *pointer, size_t size, dc_stack_id stack)
{
    if (!pointer)
        return allocate((struct request){.size = size, .alignment = 1}, stack);
    struct dc_block block;
    if (!find_for_freeing(pointer, &block))
        return NULL;
    if (!size) {
        release(&block, stack);
        return NULL;
    }
    size_t old_size = dc_block_size(&block), room = block.span->slot_size - DC_REDZONE;
    if (size <= room && size >= room / 2 && room - size <= MAX_GROWTH_ROOM) {
        if (size > old_size)
            dc_fill_fresh(block.start + old_size, size - old_size);
        count_as_gone(&block);
        set_live(&block, size, stack);
        return pointer;
    }
    /* Room to grow keeps a series of small steps from copying a large block each time. */
    bool creeping = size > DC_LARGEST_SLOT && size > old_size && size - old_size < old_size / 4;
    size_t growth_room = creeping ? dc_min(size / 4, MAX_GROWTH_ROOM) : 0;
    struct dc_block moved;
    if (!find_room((struct request){.size = size, .alignment = 1, .growth_room = growth_room},
                   &moved))
        return NULL;
    dc_move_definedness(moved.start, block.start, dc_min(size, old_size));
    memcpy((void *)moved.start, pointer, dc_min(size, old_size));
    /* In this order, a profile's peak does not hold both blocks. */
    release(&block, stack);
    set_live(&moved, size, stack);
    return (void *)moved.start;
}

static size_t product_or_too_much(size_t count, size_t size)
{
    size_t product;
    return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

/* Like glibc, this takes an odd alignment as the next power of two. */
static void *allocate_aligned(size_t alignment, size_t size, dc_stack_id stack)
{
    if (alignment > SIZE_MAX / 2 + 1) {
        errno = EINVAL;
        return NULL;
    }
    size_t power = 1;
    while (power < alignment)
        power *= 2;
    return allocate((struct request){.size = size, .alignment = power}, stack);
}

static inline void *keeping_frame(void *result)
{
    DC_KEEP_FRAME();
    return result;
}

static int store_aligned(void **result, size_t alignment, size_t size, dc_stack_id stack)
{
    if (alignment < sizeof(void *) || alignment & (alignment - 1))
        return EINVAL;
    void *block = allocate_aligned(alignment, size, stack);
    if (!block)
        return ENOMEM;
    *result = block;
    dc_mark_defined((uintptr_t)result, sizeof block);
    return 0;
}

static size_t whole_pages_or_too_much(size_t size)
{
    return size > PTRDIFF_MAX ? size : dc_round_up(size, DC_PAGE_SIZE);
}

static size_t usable_size(const void *pointer)
{
    struct dc_block block;
    return find_live(pointer, &block) ? dc_block_size(&block) : 0;
}

/* Inlined, so that the stack is that of the exported function. */
__attribute__((always_inline)) static inline void free_block(void *pointer)
{
    struct dc_block block;
    if (pointer && find_for_freeing(pointer, &block))
        release(&block, DC_ALLOCATION_STACK());
}

static void pass_on_free(void (*other)(void *), void *pointer)
{
    if (dc_claim_early_block(pointer))
        free_block(pointer);
    else
        other(pointer);
}

static void *pass_on_realloc(void *(*other)(void *, size_t), void *pointer, size_t size)
{
    if (!dc_claim_early_block(pointer))
        return other(pointer, size);
    void *moved = other(NULL, size);
    if (moved) {
        memcpy(moved, pointer, dc_min(size, usable_size(pointer)));
        free_block(pointer);
    }
    return moved;
}

#define MALLOC(name)                         \
    DC_FAMILY_MEMBER(                        \
        void *, name, (size_t size), (size), \
        allocate((struct request){.size = size, .alignment = 1}, DC_ALLOCATION_STACK()), DC_CALL)

#define CALLOC(name)                                                                     \
    DC_FAMILY_MEMBER(void *, name, (size_t count, size_t size), (count, size),           \
                     allocate((struct request){.size = product_or_too_much(count, size), \
                                               .alignment = 1,                           \
                                               .contents = DC_CONTENTS_ZERO},            \
                              DC_ALLOCATION_STACK()),                                    \
                     DC_CALL)

#define REALLOC(name)                                                             \
    DC_FAMILY_MEMBER(void *, name, (void *pointer, size_t size), (pointer, size), \
                     keeping_frame(resize(pointer, size, DC_ALLOCATION_STACK())), pass_on_realloc)

#define FREE(name) \
    DC_FAMILY_MEMBER(void, name, (void *pointer), (pointer), free_block(pointer), pass_on_free)

#define MEMALIGN(name)                                                                 \
    DC_FAMILY_MEMBER(void *, name, (size_t alignment, size_t size), (alignment, size), \
                     allocate_aligned(alignment, size, DC_ALLOCATION_STACK()), DC_CALL)

#define VALLOC(name, rounded_size)                        \
    DC_FAMILY_MEMBER(void *, name, (size_t size), (size), \
                     allocate_aligned(DC_PAGE_SIZE, rounded_size, DC_ALLOCATION_STACK()), DC_CALL)

MALLOC(malloc)
MALLOC(__libc_malloc)
CALLOC(calloc)
CALLOC(__libc_calloc)
REALLOC(realloc)
REALLOC(__libc_realloc)
FREE(free)
FREE(cfree)
FREE(__libc_free)
MEMALIGN(memalign)
MEMALIGN(aligned_alloc)
MEMALIGN(__libc_memalign)
VALLOC(valloc, size)
VALLOC(__libc_valloc, size)
VALLOC(pvalloc, whole_pages_or_too_much(size))
VALLOC(__libc_pvalloc, whole_pages_or_too_much(size))

DC_FAMILY_MEMBER(int, posix_memalign, (void **result, size_t alignment, size_t size),
                 (result, alignment, size),
                 store_aligned(result, alignment, size, DC_ALLOCATION_STACK()), DC_CALL)

DC_FAMILY_MEMBER(size_t, malloc_usable_size, (void *pointer), (pointer), usable_size(pointer),
                 DC_CALL)
