/* Failed requests with no spec, which may have written memory that still counts as undefined. */
#ifndef DEFCHECK_ERRORS_SUSPECTS_H
#define DEFCHECK_ERRORS_SUSPECTS_H

#include "runtime/blocks/container.h"

struct dc_suspect {
    uint32_t request;
    dc_stack_id stack;
    dc_origin_id origin;
    uintptr_t address;
    size_t size;
};

void dc_add_suspect(struct dc_suspect suspect);

/* The latest that could reach these bytes, or NULL. `address` is 0 for a value in a register. */
const struct dc_suspect *dc_find_suspect(uintptr_t address, dc_origin_id origin);

#endif
