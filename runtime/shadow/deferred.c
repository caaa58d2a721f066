/*
 * Marks that come late lie over bytes that may have been written, even by another thread's call at
 * that moment. Such bytes no longer hold their witness, as after any write by stock code.
 */
#include "deferred.h"

#include "addressable.h"
#include "pattern-scan.h"
#include "state.h"

#include "runtime/modules/libc.h"

#include <string.h>

bool dc_marks_are_deferred;

static bool needs_runtime(const struct link_map *module)
{
    const char *names = (const char *)dc_dynamic_address(module, DT_STRTAB);
    for (const ElfW(Dyn) *entry = module->l_ld; names && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED && strcmp(names + entry->d_un.d_val, "libdefcheck.so") == 0)
            return true;
    return false;
}

void dc_deferring_start(void)
{
    for (const struct link_map *module = _r_debug.r_map; module; module = module->l_next)
        if (module->l_ld && needs_runtime(module))
            return;
    dc_marks_are_deferred = !dc_libc.was_running;
}

static void find_half_of_pattern(uintptr_t at, uintptr_t end, void *is_absent)
{
    for (struct dc_pattern_run run; dc_next_pattern_run(at, end, &run); at = run.start + run.length)
        if (run.length >= DC_HALF_PATTERN)
            return;
    *(bool *)is_absent = true;
}

/*
 * Stock code allocated the block, so no shorter run counts. The search may miss a run of just that
 * length that is not aligned, which counts only if the pattern goes on beyond the range.
 */
bool dc_is_deferred_and_written(uintptr_t address, size_t size)
{
    struct dc_block block;
    if (!dc_block_at(address, &block) || !block.info->is_deferred ||
        block.span->has_protected_pages || size > dc_block_bytes_from(&block, address))
        return false;
    uintptr_t start = dc_max(block.start, address - DC_HALF_PATTERN);
    uintptr_t end = dc_min(block.start + dc_block_size(&block), address + size + DC_HALF_PATTERN);
    bool is_absent = false;
    dc_read_through(start, end - start, find_half_of_pattern, &is_absent);
    return is_absent;
}

/* A large block that was left to its backing has had fresh states all along. */
void dc_write_deferred_states(const struct dc_block *block, size_t size)
{
    const struct dc_span *span = block->span;
    size = dc_filled_size(size);
    if (span->is_large)
        size = span->filled_size ? span->start + span->filled_size - block->start : 0;
    dc_states_set(block->start, size, DC_STATE_FRESH);
}

static void mark(const struct dc_block *block, void *unused)
{
    (void)unused;
    const uint32_t bit = (struct dc_slot_info){.is_deferred = true}.bits;
    if (block->info->is_deferred &&
        __atomic_fetch_and(&block->info->bits, ~bit, __ATOMIC_RELAXED) & bit)
        dc_write_deferred_states(block, dc_block_size(block));
}

void dc_mark_deferred_block(uintptr_t address)
{
    struct dc_block block;
    if (!dc_block_at(address, &block))
        return;
    if (block.span->is_stateless)
        block.span->is_stateless = false;
    if (block.info->status == DC_BLOCK_LIVE)
        mark(&block, NULL);
}

/* Other threads may be allocating. At worst, one of their blocks is left to the search by value. */
void dc_deferring_end(void)
{
    if (dc_marks_are_deferred &&
        __atomic_exchange_n(&dc_marks_are_deferred, false, __ATOMIC_SEQ_CST))
        dc_for_each_live_block(mark, NULL);
}
