/* An output file to which several processes of a run may add. */
#ifndef DEFCHECK_REPORTER_SHARED_FILE_H
#define DEFCHECK_REPORTER_SHARED_FILE_H

#include "support.h"

struct dc_shared_file {
    char *path; /* NULL while it is not open */
    int fd;
    bool is_seekable;
    bool has_header;
    int failure; /* an errno that the user has yet to hear of */
    bool has_failed;
    const char *footer; /* ends the file after every addition */
};

/* Keeps the file open if it already is the one at `path`, which may be NULL. */
void dc_shared_file_open(struct dc_shared_file *file, const char *path);

/* Writes `header` first if the file is empty. */
void dc_shared_file_add(struct dc_shared_file *file, const char *header, const char *text);

void dc_shared_file_close(struct dc_shared_file *file);

/* Says once that the file could not be written. */
void dc_shared_file_admit_failure(struct dc_shared_file *file, FILE *log);

#endif
