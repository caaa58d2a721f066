/* A file that an option names. It stays open, so it outlasts a change of user or root. */
#ifndef DEFCHECK_INTERNAL_OUTPUT_H
#define DEFCHECK_INTERNAL_OUTPUT_H

#include "internal/private-fd.h"
#include "internal/text.h"

struct dc_output {
    struct dc_private_fd fd;
    uint64_t identity; /* a hash of the path */
};

/* Opens the file for appending, unless it is the open one. After a failure that one stays. */
bool dc_output_open(struct dc_output *output, const char *pattern, struct dc_text *error);

/* These return 0 or -errno. */
long dc_output_add(struct dc_output *output, const void *bytes, size_t size);
long dc_write_all(int fd, const void *bytes, size_t size);

#endif
