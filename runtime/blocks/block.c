#include "block.h"

struct dc_sparse dc_span_by_unit;
void (*_Atomic dc_before_free)(const struct dc_block *block);
size_t dc_redzone = DC_HEAP_ALIGNMENT;

static struct dc_span *_Atomic all_spans;

bool dc_redzone_set(size_t size)
{
    size = dc_round_up(dc_max(size, 1), DC_HEAP_ALIGNMENT);
    if (!all_spans)
        dc_redzone = size;
    return dc_redzone == size;
}

struct dc_span *dc_span_create(size_t slots)
{
    struct dc_span *span = dc_allocate_forever(sizeof *span + (slots + 1) * sizeof *span->infos);
    if (span)
        span->next = atomic_exchange(&all_spans, span);
    return span;
}

void dc_span_publish(uintptr_t start, size_t size, struct dc_span *owner)
{
    atomic_thread_fence(memory_order_release);
    for (size_t offset = 0; offset < size; offset += DC_SPAN_UNIT) {
        uintptr_t unit = (start + offset) / DC_SPAN_UNIT;
        *(struct dc_span **)dc_sparse_make(&dc_span_by_unit, unit, sizeof(void *)) = owner;
    }
}

void dc_for_each_span_in_use(void (*visit)(uintptr_t start, uintptr_t end, void *context),
                             void *context)
{
    for (const struct dc_span *span = all_spans; span; span = span->next)
        if (span->region && (!span->is_large || span->infos->status == DC_BLOCK_LIVE))
            visit(span->start, span->start + span->size, context);
}

/* The block may be another thread's, whose own changes to these bits must not be undone. */
void dc_block_unwatch(const struct dc_block *block)
{
    __atomic_fetch_or(&block->info->bits, (struct dc_slot_info){.is_unwatched = true}.bits,
                      __ATOMIC_RELAXED);
}

/* Whether the address lies in the redzone of a small slot that follows. */
static bool is_before_next(const struct dc_block *block, uintptr_t address)
{
    const struct dc_span *span = block->span;
    return span->reciprocal && block->info < span->infos + span->slots &&
           block->start + span->slot_size - address <= dc_redzone;
}

void dc_block_note_reported_write(uintptr_t address, size_t size)
{
    uintptr_t last = address + dc_min(size - 1, UINTPTR_MAX - address);
    for (struct dc_block block; size && address <= last && dc_block_at(address, &block);) {
        const struct dc_span *span = block.span;
        uintptr_t end = span->start + span->size;
        if (span->reciprocal)
            end = dc_min(end, block.start + span->slot_size);
        dc_block_unwatch(&block);
        if (is_before_next(&block, dc_min(last, end - 1))) {
            struct dc_block next = dc_block_beside(&block, 1);
            dc_block_unwatch(&next);
        }
        address = dc_max(end, address + 1);
    }
}

struct dc_container dc_block_describe(const struct dc_block *block)
{
    if (block->info->status == DC_BLOCK_UNUSED)
        return (struct dc_container){.kind = DC_CONTAINER_UNKNOWN};
    bool live = block->info->status == DC_BLOCK_LIVE;
    return (struct dc_container){.kind = live ? DC_CONTAINER_HEAP_BLOCK : DC_CONTAINER_FREED_BLOCK,
                                 .start = block->start,
                                 .size = dc_block_size(block),
                                 .allocated = block->info->allocated,
                                 .freed = live ? 0 : block->info->freed};
}

struct dc_container dc_heap_describe(uintptr_t address)
{
    struct dc_block block;
    if (!dc_block_at(address, &block))
        return (struct dc_container){.kind = DC_CONTAINER_UNKNOWN};
    struct dc_container own = dc_block_describe(&block);
    if (!is_before_next(&block, address))
        return own;
    struct dc_block next = dc_block_beside(&block, 1);
    bool is_nearer = own.kind == DC_CONTAINER_UNKNOWN ||
                     next.start - address <= address - (own.start + own.size);
    return is_nearer && next.info->status != DC_BLOCK_UNUSED ? dc_block_describe(&next) : own;
}

void dc_for_each_live_block(void (*visit)(const struct dc_block *block, void *context),
                            void *context)
{
    for (struct dc_span *span = all_spans; span; span = span->next)
        for (size_t i = 0; span->region && i <= span->slots; i++)
            if (span->infos[i].status == DC_BLOCK_LIVE)
                visit(&(struct dc_block){span, &span->infos[i], span->base + i * span->slot_size},
                      context);
}
