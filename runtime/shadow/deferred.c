/*
 * Marks that come late lie over bytes that may have been written, even by another thread's call at
 * that moment. Such bytes no longer hold their witness, as after any write by stock code.
 */
#include "deferred.h"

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

bool dc_span_needs_states(const struct dc_span *span)
{
    return !dc_marks_are_deferred || dc_states_find(span->start, span->size, 0xff) < span->size;
}

static void mark(const struct dc_block *block, void *unused)
{
    (void)unused;
    const uint32_t bit = (struct dc_slot_info){.is_deferred = true}.bits;
    if (block->info->is_deferred &&
        __atomic_fetch_and(&block->info->bits, ~bit, __ATOMIC_RELAXED) & bit)
        dc_states_set(block->start, dc_filled_size(dc_block_size(block)), DC_STATE_FRESH);
}

void dc_mark_deferred_block(uintptr_t address)
{
    struct dc_block block;
    if (!dc_block_at(address, &block) || !block.span->reciprocal)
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
