#include "fences.h"

#include "deferred.h"
#include "state.h"

/* How far beyond a large block's ends. It covers the largest redzone. */
#define REACH DC_PAGE_SIZE

/* Up to this size, a loop is faster than memset. */
#define SHORT_FENCE 256

bool dc_heap_is_fenced;

/* Takes at least DC_HEAP_ALIGNMENT bytes. */
static inline void fence(uintptr_t start, size_t size)
{
    if (size > SHORT_FENCE || dc_states_adjacent(start, size) < size) {
        dc_states_set(start, size, DC_STATE_FENCE);
        return;
    }
    const dc_word_pair pair = {DC_EACH_BYTE(DC_STATE_FENCE), DC_EACH_BYTE(DC_STATE_FENCE)};
    uint8_t *states = dc_state_for_marking(start), *last = states + size - sizeof pair;
    for (; states < last; states += sizeof pair) {
        *(dc_word_pair *)states = pair;
        /* Left alone, the compiler would make this loop a call to memset. */
        __asm__("");
    }
    *(dc_word_pair *)last = pair;
}

/* Larger spans are touched only as their slots are used, and so are their states. */
static bool is_fenced_whole(const struct dc_span *span)
{
    return !span->is_large && span->size == DC_SPAN_UNIT;
}

void dc_fence_unused_slots(const struct dc_span *span)
{
    if (is_fenced_whole(span))
        fence(span->start, span->size);
}

static void fence_around_large(struct dc_span *span, uintptr_t end)
{
    size_t before = dc_min(span->base - span->start, REACH);
    size_t after = dc_min(span->start + span->size - end, REACH);
    dc_states_set(span->base - before, before, DC_STATE_FENCE);
    dc_states_set(end, after, DC_STATE_FENCE);
    span->used_size = dc_max(span->used_size, end + after - span->start);
}

void dc_fence_around(const struct dc_block *block)
{
    struct dc_span *span = block->span;
    size_t slack = block->info->slack;
    uintptr_t end = block->start + span->slot_size - slack;
    if (DC_UNLIKELY(span->is_large)) {
        fence_around_large(span, end);
        return;
    }
    fence(end, slack);
    fence(block->start - dc_redzone, dc_redzone);
}

void dc_fence_freed_slot(const struct dc_block *block)
{
    fence(block->start, dc_round_up(dc_block_size(block) + 1, DC_HEAP_ALIGNMENT));
}

static void fence_span_in_use(uintptr_t start, uintptr_t end, void *unused)
{
    (void)unused;
    struct dc_block block;
    for (uintptr_t at = start, next; at < end && dc_block_at(at, &block); at = next) {
        next = block.span->reciprocal ? dc_min(block.start + block.span->slot_size, end) : end;
        if (block.info->status == DC_BLOCK_LIVE)
            dc_fence_around(&block);
        else if (is_fenced_whole(block.span) && at < next)
            dc_states_set(at, next - at, DC_STATE_FENCE);
        next = dc_max(next, at + 1);
    }
}

/* Other threads may be allocating. At worst that leaves stale fences. */
void dc_fences_start(void)
{
    dc_deferring_end();
    if (!__atomic_exchange_n(&dc_heap_is_fenced, true, __ATOMIC_SEQ_CST))
        dc_for_each_span_in_use(fence_span_in_use, NULL);
}
