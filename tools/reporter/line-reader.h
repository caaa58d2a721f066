/* Reads the line-based files that users write and edit. */
#ifndef DEFCHECK_REPORTER_LINE_READER_H
#define DEFCHECK_REPORTER_LINE_READER_H

#include "support.h"

#define DC_MAX_LINE 65536

struct dc_line_reader {
    const char *name;
    FILE *stream;
    unsigned number;
    char line[DC_MAX_LINE];
};

/* `name` is as an option gave it. */
struct dc_line_reader *dc_lines_open(const char *name);
void dc_lines_close(struct dc_line_reader *reader);

/* The next line that is not blank, without the space around it; NULL at the end. */
char *dc_lines_next(struct dc_line_reader *reader);

/* The same, but skips lines that start with '#'. */
char *dc_lines_next_content(struct dc_line_reader *reader);

#define DC_REJECT_LINE(reader, format, ...) \
    dc_reject("%s:%u: " format, (reader)->name, (reader)->number, ##__VA_ARGS__)

#endif
