#include "block.h"

#include <sys/mman.h>

struct dc_sparse dc_span_by_unit;

static struct dc_span *_Atomic all_spans;

struct dc_span *dc_span_create(size_t slots)
{
    struct dc_span *span = dc_allocate_forever(sizeof *span + (slots + 1) * sizeof *span->records);
    if (span)
        span->next = atomic_exchange(&all_spans, span);
    return span;
}

void dc_span_publish(const struct dc_span *span, struct dc_span *owner)
{
    atomic_thread_fence(memory_order_release);
    for (size_t offset = 0; offset < span->size; offset += DC_SPAN_UNIT) {
        uintptr_t unit = (span->start + offset) / DC_SPAN_UNIT;
        *(struct dc_span **)dc_sparse_make(&dc_span_by_unit, unit, sizeof(void *)) = owner;
    }
}

uintptr_t dc_map_units(size_t size, size_t alignment)
{
    size_t padded;
    if (__builtin_add_overflow(size, alignment, &padded))
        return 0;
    /* Without MAP_NORESERVE, so that the kernel refuses what it would refuse libc. */
    long mapped = DC_SYSCALL(DC_SYS_MMAP, NULL, padded, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (dc_failed(mapped))
        return 0;
    uintptr_t start = dc_round_down((uintptr_t)mapped + alignment, alignment);
    size_t head = start - (uintptr_t)mapped;
    DC_SYSCALL(SYS_munmap, mapped, head);
    if (head < alignment)
        DC_SYSCALL(SYS_munmap, (start + size), alignment - head);
    return start;
}

struct dc_place dc_heap_describe(uintptr_t address)
{
    struct dc_block block;
    if (!dc_block_at(address, &block) || block.record->status == DC_BLOCK_UNUSED)
        return (struct dc_place){.kind = DC_PLACE_UNKNOWN};
    bool live = block.record->status == DC_BLOCK_LIVE;
    return (struct dc_place){.kind = live ? DC_PLACE_HEAP_BLOCK : DC_PLACE_FREED_BLOCK,
                             .start = block.start,
                             .size = dc_block_size(&block),
                             .allocated = block.record->allocated,
                             .freed = live ? 0 : block.record->freed};
}

void dc_for_each_live_block(void (*visit)(const struct dc_block *block, void *context),
                            void *context)
{
    for (struct dc_span *span = all_spans; span; span = span->next) {
        size_t slots = span->slot_size ? span->size / span->slot_size : 0;
        for (size_t i = 0; i < slots; i++)
            if (span->records[i].status == DC_BLOCK_LIVE)
                visit(
                    &(struct dc_block){span, &span->records[i], span->start + i * span->slot_size},
                    context);
    }
}
