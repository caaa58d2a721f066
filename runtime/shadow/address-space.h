/* The process's mappings, and which parts of them are the program's. */
#ifndef DEFCHECK_SHADOW_ADDRESS_SPACE_H
#define DEFCHECK_SHADOW_ADDRESS_SPACE_H

#include "touched-pages.h"

#include "runtime/base/vector.h"

struct dc_area {
    uintptr_t start, end;
    bool is_readable, is_writable, is_device, is_main_stack;
};

struct dc_address_space {
    struct dc_vector
        areas; /* a struct dc_area for each mapping but the shadow's, in address order */
    struct dc_vector own_ranges;
};

/* False if /proc cannot be read. It must be released either way. */
bool dc_address_space_read(struct dc_address_space *space);
void dc_address_space_release(struct dc_address_space *space);

/* Visits what is neither the runtime's nor the heap's. */
void dc_for_each_programs_part(const struct dc_address_space *space, uintptr_t start, uintptr_t end,
                               dc_range_visitor *visit, void *context);

#endif
