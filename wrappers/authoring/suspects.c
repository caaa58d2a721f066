/* Remembers the undefined memory that failed requests with no spec could reach. */
#include "internal/suspects.h"

#include "authoring.h"
#include "internal/options.h"

#define MAX_SUSPECTS 64
#define MAX_SEARCHED_SIZE 65536

/* Written without a lock: a torn entry costs only a hint. */
static struct dc_suspect suspects[MAX_SUSPECTS];
static _Atomic unsigned suspect_count;

void dc_suspect_request(const struct dc_call *call)
{
    struct dc_reach reach;
    dc_find_reach(call, &reach);
    for (const struct dc_reached *part = reach.parts; part < reach.parts + reach.count; part++) {
        struct dc_finding found;
        size_t size = dc_min(part->size, MAX_SEARCHED_SIZE);
        if (!dc_find_unaddressable(part->address, size, &found) &&
            dc_find_undefined(part->address, size, &found))
            suspects[suspect_count++ % MAX_SUSPECTS] = (struct dc_suspect){
                (uint32_t)call->shared.arguments[1], dc_stack_capture(dc_options.num_callers),
                found.origin, part->address, part->size};
    }
}

const struct dc_suspect *dc_find_suspect(uintptr_t address, dc_origin_id origin)
{
    unsigned count = suspect_count;
    for (unsigned age = 1; age <= dc_min(count, MAX_SUSPECTS); age++) {
        const struct dc_suspect *suspect = &suspects[(count - age) % MAX_SUSPECTS];
        if (suspect->origin == origin &&
            (address ? address - suspect->address < suspect->size : origin != 0))
            return suspect;
    }
    return NULL;
}
