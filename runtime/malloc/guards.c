#include "guards.h"

static void write_redzone_before(uintptr_t address)
{
    dc_guards_fill(address - dc_redzone, address);
}

static void write_around_large(const struct dc_span *span, size_t size)
{
    if (span->base != span->start)
        write_redzone_before(span->base);
    dc_guards_fill(span->base + size, dc_round_up(span->base + span->slot_size, DC_GUARD_STEP));
}

/* A neighbour's redzone may hold the only sign of a stray write. */
void dc_guards_write_redzones(const struct dc_block *block, size_t size)
{
    const struct dc_slot_info *info = block->info;
    if (block->span->is_large) {
        if (block->span->has_written_guards)
            write_around_large(block->span, size);
        return;
    }
    bool may_be_spoilt = info->is_unwatched && info->status != DC_BLOCK_LIVE;
    bool is_new = info->status == DC_BLOCK_UNUSED;
    if (may_be_spoilt || (is_new && info[-1].status == DC_BLOCK_UNUSED))
        write_redzone_before(block->start);
    if (may_be_spoilt || (is_new && info[1].status == DC_BLOCK_UNUSED))
        write_redzone_before(block->start + block->span->slot_size);
}
