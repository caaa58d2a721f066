/* The kernel's list of this process's mappings. Async-signal-safe. */
#ifndef DEFCHECK_PROCESS_MAPS_H
#define DEFCHECK_PROCESS_MAPS_H

#include "runtime/base/base.h"

struct dc_mapping {
    uintptr_t start, end;
    bool is_readable, is_writable;
    const char *name; /* a path, a label such as "[stack]", or "" */
};

typedef void dc_mapping_visitor(const struct dc_mapping *mapping, void *context);

/* In address order. A name lasts only for its visit. False if /proc cannot be read. */
bool dc_for_each_mapping(dc_mapping_visitor *visit, void *context);

/* Takes one of the two addresses that open a line, and the character after it. */
uintptr_t dc_maps_take_address(const char **line);

#endif
