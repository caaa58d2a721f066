#include "suspects.h"

#define MAX_SUSPECTS 64

/* Written without a lock: a torn entry costs only a hint. */
static struct dc_suspect suspects[MAX_SUSPECTS];
static _Atomic unsigned suspect_count;

void dc_add_suspect(struct dc_suspect suspect)
{
    suspects[suspect_count++ % MAX_SUSPECTS] = suspect;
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
