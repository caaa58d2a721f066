/*
 * Stock code copies unset bytes without a trace. But their source still holds the same bytes, if
 * it is alive. This finds such twins in the calling thread's frames. Async-signal-safe.
 */
#ifndef DEFCHECK_ERRORS_TWINS_H
#define DEFCHECK_ERRORS_TWINS_H

#include "stack-spots.h"

#define DC_MAX_TWINS 3

struct dc_unset_bytes {
    const uint8_t *bytes; /* in the program's memory, unless they are an argument's */
    size_t length;
    bool has_neighbours;
    bool is_surely_a_copy;
    const char *names[2];     /* of the field that they are in, by the spec and by debug data */
    uintptr_t variable_start; /* of the one that holds them, which is no twin of itself */
    size_t variable_size;
};

/* From weak to strong. */
enum dc_likeness {
    DC_UNLIKE,
    DC_LIKE_IN_SIZE,       /* a whole variable or member */
    DC_LIKE_IN_NEIGHBOURS, /* the set bytes around them are the same too */
    DC_LIKE_IN_NAME,
};

/* Only the most alike are kept, one for each variable. */
struct dc_twins {
    enum dc_likeness likeness;
    size_t count;
    struct dc_twin {
        struct dc_stack_spot spot;
        uintptr_t variable_start;
        unsigned others; /* in the same variable */
    } items[DC_MAX_TWINS];
};

void dc_find_twins(const struct dc_unset_bytes *unset, struct dc_twins *twins);

#endif
