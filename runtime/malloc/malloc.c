/* The malloc family. C++'s operator new calls these. */
#include "family.h"
#include "guards.h"
#include "large-slots.h"
#include "operators.h"
#include "page-traits.h"
#include "regions.h"
#include "release.h"
#include "slots.h"
#include "stray-writes.h"

#include "runtime/errors/errors.h"
#include "runtime/options/options.h"
#include "runtime/profile/profile.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/fences.h"
#include "runtime/shadow/tracking.h"
#include "runtime/stack/allocation.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

struct request {
    size_t size;
    size_t alignment;
    enum dc_contents contents;
};

#define DEFERRED ((struct dc_slot_info){.is_deferred = true}.bits)

/* Returns DEFERRED or 0. */
static inline uint32_t fill(const struct dc_block *block, struct request request)
{
    bool has_states = !dc_marks_are_deferred || !block->span->is_stateless;
    if (request.contents != DC_CONTENTS_ZERO) {
        dc_fill_slot(block->start, request.size, has_states);
        return has_states ? 0 : DEFERRED;
    }
    memset((void *)block->start, 0, request.size);
    if (has_states)
        dc_states_clear(block->start, request.size);
    return 0;
}

/* Adds to the bits of the block's coming record. */
__attribute__((always_inline)) static inline bool take_slot(struct request request,
                                                            struct dc_block *block, uint32_t *bits)
{
    if (dc_is_fishy(request.size))
        return false;
    size_t needed = request.size + dc_redzone;
    bool is_small = needed <= DC_LARGEST_SLOT && request.alignment <= DC_SPAN_UNIT;
    if (DC_LIKELY(is_small && dc_block_at(dc_slot_take(needed, request.alignment), block))) {
        *bits |= fill(block, request);
        return true;
    }
    if (!dc_block_at(dc_large_slot_take(needed, request.alignment, request.contents), block))
        return false;
    *bits |= block->span->is_stateless ? DEFERRED : 0;
    return true;
}

static void count_as_gone(const struct dc_block *block, size_t size)
{
    if (DC_UNLIKELY(dc_memory_is_profiled))
        dc_memory_profile_heap(block->info->allocated, -1, size);
}

__attribute__((always_inline)) static inline void
set_live(const struct dc_block *block, size_t size, uint32_t bits, dc_stack_id stack)
{
    if (DC_UNLIKELY(dc_memory_is_profiled))
        dc_memory_profile_heap(stack, 1, size);
    dc_guards_write(block, size);
    /* Given a variable field, the compiler builds the word in memory and then waits to load it. */
    bits |= (struct dc_slot_info){.status = DC_BLOCK_LIVE}.bits |
            (struct dc_slot_info){.slack = 1}.bits * (uint32_t)(block->span->slot_size - size);
    block->info->allocated = stack;
    /* A thread that exits meanwhile checks the guards of all that is live. */
    __atomic_store_n(&block->info->bits, bits, __ATOMIC_RELEASE);
    if (dc_heap_is_fenced)
        dc_fence_around(block);
}

__attribute__((always_inline)) static inline bool find_room(struct request request,
                                                            struct dc_block *block, uint32_t *bits)
{
    if (DC_LIKELY(take_slot(request, block, bits)))
        return true;
    errno = ENOMEM;
    return false;
}

/* If operator new is behind the request, says which, and gives the request the program's size. */
static inline uint32_t take_announcement(struct request *request)
{
    if (!dc_announcement.is_pending)
        return 0;
    dc_announcement.is_pending = false;
    if (request->size < dc_announcement.size || request->size > dc_announcement.most_size)
        return 0;
    request->size = dc_announcement.size;
    return dc_announcement.bits;
}

/* `function` is what a fishy size is blamed on, or NULL if the caller has seen to that. */
__attribute__((always_inline)) static inline void *allocate(struct request request,
                                                            const char *function, dc_stack_id stack)
{
    uint32_t bits = take_announcement(&request);
    if (DC_UNLIKELY(dc_is_fishy(request.size)) && bits)
        dc_report_fishy_new((struct dc_slot_info){.bits = bits}, request.size);
    else if (DC_UNLIKELY(dc_is_fishy(request.size)) && function)
        dc_report_fishy(function, "size", request.size);
    struct dc_block block;
    if (!find_room(request, &block, &bits))
        return NULL;
    set_live(&block, request.size, bits, stack);
    return (void *)block.start;
}

static inline bool find_live(const void *pointer, struct dc_block *block)
{
    return dc_block_at((uintptr_t)pointer, block) && block->start == (uintptr_t)pointer &&
           block->info->status == DC_BLOCK_LIVE;
}

static __attribute__((noinline)) void report_invalid_free(const void *pointer)
{
    dc_report_error(
        &(struct dc_error){.kind = DC_ERROR_INVALID_FREE, .address = (uintptr_t)pointer});
}

/* A block that is freed has often gone cold, and its guards and contents are read next. */
__attribute__((always_inline)) static inline bool find_for_freeing(const void *pointer,
                                                                   struct dc_block *block)
{
    __builtin_prefetch((const void *)((uintptr_t)pointer - 1));
    if (DC_LIKELY(find_live(pointer, block))) {
        __builtin_prefetch((const void *)(block->start + block->span->slot_size - 1));
        return true;
    }
    report_invalid_free(pointer);
    DC_KEEP_FRAME();
    return false;
}

static inline void check_guards(const struct dc_block *block, dc_stack_id stack,
                                enum dc_occasion occasion)
{
    if (DC_UNLIKELY(!dc_guards_are_plainly_whole(block)))
        dc_check_guards(DC_COPY_OF(block), stack, occasion);
}

static inline void check_claim(const struct dc_block *block, const struct dc_claim *claim,
                               const char *function, dc_stack_id stack)
{
    if (DC_UNLIKELY(!dc_claim_is_plainly_true(block, claim)))
        dc_check_claim(DC_COPY_OF(block), claim, function, stack);
}

static void release(const struct dc_block *block, dc_stack_id stack)
{
    dc_announce_free(block);
    count_as_gone(block, dc_block_size(block));
    block->info->freed = stack;
    block->info->status = DC_BLOCK_FREED;
    if (DC_UNLIKELY(dc_any_excuse_in_heap))
        dc_end_acceptance(block->start, block->span->slot_size);
    if (block->span->is_large) {
        dc_large_slot_give_back(block->span);
        return;
    }
    if (DC_UNLIKELY(block->span->was_advised))
        dc_page_traits_undo(block->start, block->span->slot_size);
    if (dc_heap_is_fenced)
        dc_fence_freed_slot(block);
    dc_slot_give_back(block);
}

static bool resize_in_place(const struct dc_block *block, size_t old_size, size_t size)
{
    if (block->span->is_large)
        return dc_large_slot_resize(block, old_size, size);
    size_t room = block->span->slot_size - dc_redzone;
    if (size > room || size < room / 2)
        return false;
    if (size <= old_size)
        return true;
    if (block->info->is_deferred) {
        dc_fill_with_pattern(block->start + old_size, size - old_size);
        return true;
    }
    dc_mark_if_deferred(block->start);
    dc_fill_fresh(block->start + old_size, size - old_size);
    return true;
}

/* Room to grow keeps a series of small steps from copying a large block each time. */
static bool find_new_home(const struct dc_block *block, size_t size, struct dc_block *home,
                          uint32_t *bits)
{
    size_t old_size = dc_block_size(block);
    bool may_be_sparse = block->span->is_large && !block->span->filled_size;
    struct request request = {size, 1, may_be_sparse ? DC_CONTENTS_MOVED : DC_CONTENTS_FRESH};
    bool is_creeping = size > DC_LARGEST_SLOT && size > old_size && size - old_size < old_size / 4;
    if (!is_creeping ||
        !take_slot((struct request){size + size / 4, 1, request.contents}, home, bits))
        return find_room(request, home, bits);
    dc_large_slot_narrow(home->span, size);
    return true;
}

/* A deferred block is fresh all over, and so is a new one that is small or deferred. */
static void move_states(const struct dc_block *to, const struct dc_block *from, size_t size,
                        size_t kept, uint32_t *bits)
{
    if (from->info->is_deferred && (!to->span->is_large || *bits & DEFERRED))
        return;
    dc_mark_if_deferred(from->start);
    if (*bits & DEFERRED) {
        dc_mark_if_deferred(to->start);
        dc_write_deferred_states(to, size);
        *bits &= ~DEFERRED;
    }
    dc_move_definedness(to->start, from->start, kept);
}

static void move_contents(const struct dc_block *to, const struct dc_block *from, size_t size,
                          uint32_t *bits)
{
    size_t kept = dc_min(size, dc_block_size(from));
    struct dc_span *span = to->span;
    bool is_untouched = span->is_large && !span->filled_size;
    if (is_untouched && from->span->is_large && !from->span->filled_size) {
        /* A thread that exits meanwhile would find guards gone with their pages. */
        from->span->is_unwatched = true;
        *bits &= from->info->bits | ~DEFERRED;
        dc_large_block_move(span, from->span, kept);
    } else {
        move_states(to, from, size, kept, bits);
        memcpy((void *)to->start, (const void *)from->start, kept);
    }
    if (DC_UNLIKELY(dc_any_excuse_in_heap))
        dc_copy_excuses(to->start, from->start, kept);
    if (is_untouched && span->region->backing == DC_BACKING_ZEROS)
        dc_fill_fresh(to->start + kept, dc_min(size - kept, DC_PAGE_SIZE));
}

static const struct dc_claim from_malloc = {.allocator = DC_BY_MALLOC};

static void *resize(void *pointer, size_t size, dc_stack_id stack)
{
    if (DC_UNLIKELY(dc_is_fishy(size)))
        dc_report_fishy("realloc", "size", size);
    if (!pointer)
        return allocate((struct request){.size = size, .alignment = 1}, NULL, stack);
    struct dc_block block;
    if (!find_for_freeing(pointer, &block))
        return NULL;
    if (DC_UNLIKELY(!size))
        dc_report_realloc_to_nothing(&block);
    check_claim(&block, &from_malloc, "realloc", stack);
    check_guards(&block, stack, DC_AT_REALLOC);
    if (!size && dc_options.realloc_zero_bytes_frees) {
        release(&block, stack);
        return NULL;
    }
    size += !size;
    size_t old_size = dc_block_size(&block);
    bool was_unwatched = block.info->is_unwatched;
    block.info->is_unwatched = true;
    atomic_thread_fence(memory_order_release);
    if (resize_in_place(&block, old_size, size)) {
        count_as_gone(&block, old_size);
        set_live(&block, size, block.info->bits & DEFERRED, stack);
        return pointer;
    }
    block.info->is_unwatched = was_unwatched;
    struct dc_block moved;
    uint32_t bits = 0;
    if (!find_new_home(&block, size, &moved, &bits))
        return NULL;
    move_contents(&moved, &block, size, &bits);
    /* In this order, a profile's peak does not hold both blocks. */
    release(&block, stack);
    set_live(&moved, size, bits, stack);
    return (void *)moved.start;
}

/* Programs leave it to calloc to notice an overflow, so only a factor can be fishy. */
static inline size_t size_for_calloc(size_t count, size_t size)
{
    if (DC_UNLIKELY(dc_is_fishy(count)))
        dc_report_fishy("calloc", "nmemb", count);
    else if (DC_UNLIKELY(dc_is_fishy(size)))
        dc_report_fishy("calloc", "size", size);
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
    return allocate((struct request){.size = size, .alignment = power}, "memalign", stack);
}

static inline void *keeping_frame(void *result)
{
    DC_KEEP_FRAME();
    return result;
}

/* Inlined, like free_block below. */
__attribute__((always_inline)) static inline int store_aligned(void **result, size_t alignment,
                                                               size_t size, dc_stack_id stack)
{
    dc_check_posix_memalign(alignment, size);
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

__attribute__((always_inline)) static inline void check_and_release(const struct dc_block *block,
                                                                    const struct dc_claim *claim,
                                                                    const char *function,
                                                                    dc_stack_id stack)
{
    check_claim(block, claim, function, stack);
    check_guards(block, stack, DC_AT_FREE);
    release(DC_COPY_OF(block), stack);
}

/* Inlined, so that the stack is that of the exported function. */
__attribute__((always_inline)) static inline void free_block(void *pointer)
{
    struct dc_block block;
    if (!pointer || !find_for_freeing(pointer, &block))
        return;
    dc_stack_id stack = DC_ALLOCATION_STACK();
    check_and_release(&block, &from_malloc, "free", stack);
}

void dc_delete(void *pointer, const struct dc_claim *claim, dc_stack_id stack)
{
    struct dc_block block;
    if (find_for_freeing(pointer, &block))
        check_and_release(&block, claim, NULL, stack);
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

#define MALLOC(name)                                                                               \
    DC_FAMILY_MEMBER(                                                                              \
        void *, name, (size_t size), (size),                                                       \
        allocate((struct request){.size = size, .alignment = 1}, "malloc", DC_ALLOCATION_STACK()), \
        DC_CALL)

#define CALLOC(name)                                                                 \
    DC_FAMILY_MEMBER(void *, name, (size_t count, size_t size), (count, size),       \
                     allocate((struct request){.size = size_for_calloc(count, size), \
                                               .alignment = 1,                       \
                                               .contents = DC_CONTENTS_ZERO},        \
                              NULL, DC_ALLOCATION_STACK()),                          \
                     DC_CALL)

#define REALLOC(name)                                                             \
    DC_FAMILY_MEMBER(void *, name, (void *pointer, size_t size), (pointer, size), \
                     keeping_frame(resize(pointer, size, DC_ALLOCATION_STACK())), pass_on_realloc)

#define FREE(name) \
    DC_FAMILY_MEMBER(void, name, (void *pointer), (pointer), free_block(pointer), pass_on_free)

#define MEMALIGN(name, check)                                                                   \
    DC_FAMILY_MEMBER(void *, name, (size_t alignment, size_t size), (alignment, size),          \
                     (check(alignment, size),                                                   \
                      keeping_frame(allocate_aligned(alignment, size, DC_ALLOCATION_STACK()))), \
                     DC_CALL)

#define VALLOC(name, rounded_size)                                                          \
    DC_FAMILY_MEMBER(                                                                       \
        void *, name, (size_t size), (size),                                                \
        keeping_frame(allocate_aligned(DC_PAGE_SIZE, rounded_size, DC_ALLOCATION_STACK())), \
        DC_CALL)

MALLOC(malloc)
MALLOC(__libc_malloc)
CALLOC(calloc)
CALLOC(__libc_calloc)
REALLOC(realloc)
REALLOC(__libc_realloc)
FREE(free)
FREE(cfree)
FREE(__libc_free)
MEMALIGN(memalign, dc_check_memalign)
MEMALIGN(aligned_alloc, dc_check_aligned_alloc)
MEMALIGN(__libc_memalign, dc_check_memalign)
VALLOC(valloc, size)
VALLOC(__libc_valloc, size)
VALLOC(pvalloc, whole_pages_or_too_much(size))
VALLOC(__libc_pvalloc, whole_pages_or_too_much(size))

/* libc's would do, but stacks and suppressions would then name realloc. */
DC_EXPORT void *reallocarray(void *pointer, size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size)) {
        errno = ENOMEM;
        return NULL;
    }
    return dc_realloc_is_ours ? keeping_frame(resize(pointer, size, DC_ALLOCATION_STACK()))
                              : realloc(pointer, size);
}

DC_FAMILY_MEMBER(int, posix_memalign, (void **result, size_t alignment, size_t size),
                 (result, alignment, size),
                 store_aligned(result, alignment, size, DC_ALLOCATION_STACK()), DC_CALL)

DC_FAMILY_MEMBER(size_t, malloc_usable_size, (void *pointer), (pointer), usable_size(pointer),
                 DC_CALL)
