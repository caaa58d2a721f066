/* The process's mappings, and which parts of them are the program's. */
#ifndef DEFCHECK_SHADOW_ADDRESS_SPACE_H
#define DEFCHECK_SHADOW_ADDRESS_SPACE_H

#include "touched-pages.h"

#include "internal/vector.h"

struct dc_address_space {
    struct dc_vector maps, own_ranges;
};

/* False if /proc cannot be read. It must be released either way. */
bool dc_address_space_read(struct dc_address_space *space);
void dc_address_space_release(struct dc_address_space *space);

struct dc_mapping {
    uintptr_t start, end;
    const char *rest; /* of its line in /proc/PID/maps, from the permissions on */
};

/* In address order, and without the shadow. Works once for each reading. */
void dc_for_each_mapping(struct dc_address_space *space,
                         void (*visit)(const struct dc_mapping *mapping, void *context),
                         void *context);

/* Visits what is neither the runtime's nor the heap's. */
void dc_for_each_programs_part(const struct dc_address_space *space, uintptr_t start, uintptr_t end,
                               dc_range_visitor *visit, void *context);

#endif
