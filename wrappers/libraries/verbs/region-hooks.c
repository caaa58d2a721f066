/* Notes registered regions, and reports a range that is freed or overruns its heap block. */
#include "parameters.h"
#include "state.h"

#include "runtime/base/hash.h"
#include "runtime/blocks/block.h"
#include "runtime/shadow/origin.h"
#include "wrappers/backend/shadow-backend.h"

#define EDGE_BITS 16

enum hook_state {
    IOVA_LOW,
    IOVA_HIGH,
    IS_ON_DEMAND,
    OUTER_REGION
};

/* Where earlier ranges started or ended, by hash. Caches merge those with the range that is new. */
static atomic_bool edges[1 << EDGE_BITS];

static atomic_bool *edge_at(uintptr_t address)
{
    return &edges[dc_hash(address, EDGE_BITS)];
}

/* A cache may round a range out to pages, or to less, and so take in the buffer's neighbours. */
static bool is_misplaced(uintptr_t start, size_t size)
{
    struct dc_block block;
    uintptr_t end = start + size;
    if (!dc_block_at(start, &block) || start < block.start)
        return false;
    uintptr_t block_end = block.start + dc_block_size(&block);
    if (block.info->status != DC_BLOCK_LIVE)
        return block.info->status == DC_BLOCK_FREED && start < end && end <= block_end;
    if (start >= block_end || size <= block_end - start)
        return false;
    size_t rounding = (size_t)1 << __builtin_ctzl(start | end | DC_PAGE_SIZE);
    return block_end - start >= rounding && end - block_end >= rounding && !*edge_at(start) &&
           !*edge_at(end);
}

static void begin(struct defcheck_call *call, uintptr_t start, size_t size, uint64_t iova,
                  unsigned access)
{
    uintptr_t *state = dc_hook_state(call);
    iova = access & IBV_ACCESS_ZERO_BASED ? 0 : iova;
    state[IOVA_LOW] = (uint32_t)iova;
    state[IOVA_HIGH] = (uint32_t)(iova >> 32);
    state[IS_ON_DEMAND] = access & IBV_ACCESS_ON_DEMAND;
    state[OUTER_REGION] = dc_followed_region;
    dc_followed_region = start;
    dc_origin_retract_exposure(start);
    /* One registration function may call another. */
    if (state[OUTER_REGION] || state[IS_ON_DEMAND])
        return;
    if (is_misplaced(start, size))
        dc_hook_will_write(call, "addr", NULL, start, size);
    else
        *edge_at(start) = *edge_at(start + size) = true;
}

static void end(struct defcheck_call *call, const struct ibv_mr *region)
{
    const uintptr_t *state = dc_hook_state(call);
    dc_followed_region = state[OUTER_REGION];
    /* The adapter can reach a graphics card's memory, though the processor cannot. */
    if (!region || (!state[IS_ON_DEMAND] && !dc_is_readable((uintptr_t)region->addr, 1)))
        return;
    dc_lock(&dc_verbs_lock);
    dc_region_add(region, (uint64_t)state[IOVA_HIGH] << 32 | state[IOVA_LOW]);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_registering)
{
    uintptr_t start = (uintptr_t)dc_pointer_parameter(call, 1);
    begin(call, start, (size_t)dc_parameter(call, 2), start, (unsigned)dc_parameter(call, 3));
}

DC_HOOK(dc_verbs_registering_at)
{
    begin(call, (uintptr_t)dc_pointer_parameter(call, 1), (size_t)dc_parameter(call, 2),
          (uint64_t)dc_parameter(call, 3), (unsigned)dc_parameter(call, 4));
}

DC_HOOK(dc_verbs_registered)
{
    end(call, dc_object_result(call));
}

/* This comes first, because another thread may be given the key at once. */
static void forget(const struct ibv_mr *region)
{
    if (!region)
        return;
    dc_lock(&dc_verbs_lock);
    dc_region_forget(region->context, region->lkey);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_deregistering)
{
    forget(DC_OBJECT(struct ibv_mr, call, 0));
}

static bool moves_region(struct defcheck_call *call)
{
    return dc_parameter(call, 1) & IBV_REREG_MR_CHANGE_TRANSLATION;
}

DC_HOOK(dc_verbs_reregistering)
{
    if (!moves_region(call))
        return;
    uintptr_t start = (uintptr_t)dc_pointer_parameter(call, 3);
    forget(DC_OBJECT(struct ibv_mr, call, 0));
    begin(call, start, (size_t)dc_parameter(call, 4), start, (unsigned)dc_parameter(call, 5));
}

DC_HOOK(dc_verbs_reregistered)
{
    if (moves_region(call))
        end(call, call->wrote ? dc_pointer_parameter(call, 0) : NULL);
}
