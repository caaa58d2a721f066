/* A file that an option names. It stays open, so it outlasts a change of user or root. */
#ifndef DEFCHECK_ERRORS_OUTPUT_H
#define DEFCHECK_ERRORS_OUTPUT_H

#include "runtime/base/private-fd.h"
#include "runtime/base/text.h"

struct dc_output {
    struct dc_private_fd fd;
    uint64_t identity; /* a hash of the path */
};

/* Opens the file for appending, unless it is the open one. After a failure that one stays. */
bool dc_output_open(struct dc_output *output, const char *pattern, struct dc_text *error);

/* Returns 0 or -errno. */
long dc_output_add(struct dc_output *output, const void *bytes, size_t size);

#endif
