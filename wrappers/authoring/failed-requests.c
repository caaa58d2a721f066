/* Remembers the undefined memory that failed requests with no spec could reach. */
#include "authoring.h"

#include "runtime/errors/suspects.h"
#include "runtime/options/options.h"
#include "runtime/shadow/ranges.h"

#define MAX_SEARCHED_SIZE 65536

void dc_suspect_request(const struct dc_call *call)
{
    struct dc_reach reach;
    dc_find_reach(call, &reach);
    for (const struct dc_reached *part = reach.parts; part < reach.parts + reach.count; part++) {
        struct dc_bad_run found;
        size_t size = dc_min(part->size, MAX_SEARCHED_SIZE);
        if (!dc_find_unaddressable(part->address, size, &found) &&
            dc_find_undefined(part->address, size, &found))
            dc_add_suspect((struct dc_suspect){(uint32_t)call->shared.arguments[1],
                                               dc_stack_capture(dc_options.num_callers),
                                               found.origin, part->address, part->size});
    }
}
