#include "block.h"

struct dc_sparse dc_span_by_unit;

static struct dc_span *_Atomic all_spans;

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

struct dc_container dc_heap_describe(uintptr_t address)
{
    struct dc_block block;
    if (!dc_block_at(address, &block) || block.info->status == DC_BLOCK_UNUSED)
        return (struct dc_container){.kind = DC_CONTAINER_UNKNOWN};
    bool live = block.info->status == DC_BLOCK_LIVE;
    return (struct dc_container){.kind = live ? DC_CONTAINER_HEAP_BLOCK : DC_CONTAINER_FREED_BLOCK,
                                 .start = block.start,
                                 .size = dc_block_size(&block),
                                 .allocated = block.info->allocated,
                                 .freed = live ? 0 : block.info->freed};
}

void dc_for_each_live_block(void (*visit)(const struct dc_block *block, void *context),
                            void *context)
{
    for (struct dc_span *span = all_spans; span; span = span->next) {
        size_t slots = !span->region ? 0 : span->is_large ? 1 : span->size / span->slot_size;
        for (size_t i = 0; i < slots; i++)
            if (span->infos[i].status == DC_BLOCK_LIVE)
                visit(&(struct dc_block){span, &span->infos[i], span->start + i * span->slot_size},
                      context);
    }
}
