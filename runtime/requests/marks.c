#include "marks.h"

#include "fill.h"

#include "runtime/base/initial-stack.h"
#include "runtime/blocks/block.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/options/options.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/checked-abi.h"
#include "runtime/shadow/epochs.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/ranges.h"
#include "runtime/shadow/tracking.h"
#include "runtime/stack/allocation.h"

#include <string.h>

#define STACK_REACH ((uintptr_t)8 << 20)

/* What lies above another stack, such as a coroutine's, may be any mapping. */
static bool is_on_first_stack(uintptr_t address)
{
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    size_t depth = (uintptr_t)dc_initial_stack() - here;
    return depth < STACK_REACH && address - here < depth;
}

/* Whether no other process and no device is likely to share the address. */
static bool is_private(uintptr_t address)
{
    return dc_span_at(address) || is_on_first_stack(address) || dc_is_in_a_module(address);
}

/* With no `bits`, all are undefined. */
static void mark(uintptr_t address, const uint8_t *bits, size_t size, struct dc_requester requester)
{
    if (requester.is_checked && size)
        dc_watch_for_request(!is_private(address));
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = dc_min(size - done, DC_GRANULE - (address + done) % DC_GRANULE);
        struct dc_value value = {.undefined_bits = UINT64_MAX >> (64 - 8 * piece), .size = piece};
        memcpy(&value.bytes, (const void *)(address + done), piece);
        if (bits)
            memcpy(&value.undefined_bits, bits + done, piece);
        dc_track(address + done, value, (struct dc_source){requester.origin, false},
                 requester.is_checked ? DC_WITNESS_REQUESTED : DC_WITNESS_PATTERN_ONLY);
    }
}

void dc_request_undefined(uintptr_t address, size_t size, struct dc_requester requester)
{
    size = dc_readable_size(address, dc_shadow_covered(address, size));
    dc_withdraw_excuses(address, size);
    mark(address, NULL, size, requester);
}

void dc_request_bits(uintptr_t address, const uint8_t *bits, size_t size,
                     struct dc_requester requester)
{
    dc_undo_fill(address, size);
    mark(address, bits, size, requester);
    dc_withdraw_excuses(address, size);
    for (size_t start = 0, end; start < size; start = end + 1) {
        for (end = start; end < size && !bits[end];)
            end++;
        dc_accept_request(address + start, end - start);
    }
}

/* The specs know such a reply better. To accept its holes would hide unset fields of their size. */
static bool is_for_rdma_reply(uintptr_t address)
{
    uintptr_t site = dc_diverted_request.return_address;
    return site && !dc_span_at(address) && dc_is_rdma_library_code(site);
}

void dc_request_defined(uintptr_t address, size_t size)
{
    dc_undo_fill(address, size);
    dc_mark_defined(address, size);
    if (!is_for_rdma_reply(address))
        dc_accept_request(address, size);
}

_Thread_local struct dc_request_site dc_diverted_request;

/* GLib makes four requests for each object, so these take the quick way that malloc does. */
dc_stack_id dc_request_stack(void)
{
    struct dc_request_site site = dc_diverted_request;
    dc_stack_id stack = site.return_address
                            ? dc_allocation_stack(site.return_address, site.stack_pointer)
                            : dc_stack_capture(dc_options.num_callers);
    DC_KEEP_FRAME();
    return stack;
}
