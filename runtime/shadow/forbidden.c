#include "forbidden.h"

#include "addressable.h"
#include "state.h"

#include "runtime/blocks/block.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/modules/modules.h"
#include "runtime/stack/unwind.h"

struct frame_search {
    uintptr_t address;
    uintptr_t code; /* of the last frame that starts below the address */
    bool is_found;
};

static bool visit_frame(const struct dc_live_frame *frame, void *context)
{
    struct frame_search *search = context;
    search->is_found = search->code && frame->stack_pointer > search->address;
    if (frame->stack_pointer <= search->address)
        search->code = dc_call_before(frame->pc);
    return !search->is_found;
}

/* Only a checked frame is known to have ended the marks that were there before it. */
static bool is_in_checked_frame(uintptr_t address)
{
    struct frame_search search = {.address = address};
    dc_walk_stack(visit_frame, &search);
    return search.is_found && dc_is_checked_code(search.code);
}

/* How many of a run's first marks, which are all alike, no longer hold. */
static size_t count_stale(uintptr_t address, size_t size)
{
    uint8_t state = *dc_state_at(address);
    struct dc_block block;
    if (state == DC_STATE_FENCE)
        return dc_block_at(address, &block) ? dc_min(size, dc_block_bytes_from(&block, address))
                                            : size;
    if (state != DC_STATE_NOACCESS_IN_FRAME)
        return 0;
    for (size_t i = 0; i < size; i++)
        if (dc_frame_was_reused(address + i))
            return size;
    return is_in_checked_frame(address) ? 0 : size;
}

/* How many of the range's first bytes need no look at their states. */
static size_t count_surely_allowed(uintptr_t address, size_t size)
{
    struct dc_block block;
    if (size <= DC_SHORT_RANGE || dc_any_noaccess)
        return 0;
    return dc_block_at(address, &block) ? dc_min(size, dc_block_bytes_from(&block, address)) : size;
}

bool dc_find_forbidden(uintptr_t address, size_t size, struct dc_bad_run *found)
{
    size_t start = count_surely_allowed(address, size);
    if (start == size)
        return false;
    size_t covered = dc_shadow_covered(address, size);
    if (covered < size && !dc_span_at(address))
        return false;
    for (size_t stale; start < covered; start += stale) {
        start += dc_states_find(address + start, covered - start, DC_STATE_NOACCESS);
        if (start == covered)
            break;
        size_t end = start + 1;
        while (end < covered && *dc_state_at(address + end) == *dc_state_at(address + start))
            end++;
        stale = count_stale(address + start, end - start);
        if (!stale) {
            *found = (struct dc_bad_run){.offset = start, .length = end - start};
            return true;
        }
        dc_states_clear(address + start, stale);
    }
    return false;
}
