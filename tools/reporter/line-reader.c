#include "line-reader.h"

#include "runtime/options/options.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct dc_line_reader *dc_lines_open(const char *name)
{
    char buffer[2 * PATH_MAX];
    struct dc_text path = DC_TEXT(buffer);
    dc_options_input_path(&path, name);
    struct dc_line_reader *reader = xcalloc(1, sizeof *reader);
    reader->name = name;
    reader->stream = fopen(path.data, "re");
    if (!reader->stream)
        dc_reject("cannot read %s: %s", name, strerror(errno));
    return reader;
}

void dc_lines_close(struct dc_line_reader *reader)
{
    fclose(reader->stream);
    free(reader);
}

static bool read_line(struct dc_line_reader *reader)
{
    size_t length = 0;
    int character;
    reader->number++;
    while ((character = getc_unlocked(reader->stream)) != EOF && character != '\n') {
        if (character == '\0')
            DC_REJECT_LINE(reader, "this is not UTF-8 text: it has a NUL byte");
        if (length == DC_MAX_LINE - 1)
            DC_REJECT_LINE(reader, "the line is longer than %d bytes", DC_MAX_LINE - 1);
        reader->line[length++] = (char)character;
    }
    if (ferror(reader->stream))
        dc_reject("cannot read %s: %s", reader->name, strerror(errno));
    bool is_line = length || character != EOF;
    while (length && isspace((unsigned char)reader->line[length - 1]))
        length--;
    reader->line[length] = '\0';
    return is_line;
}

char *dc_lines_next(struct dc_line_reader *reader)
{
    while (read_line(reader)) {
        char *line = reader->line;
        if (dc_starts_with(line, BYTE_ORDER_MARK))
            line += strlen(BYTE_ORDER_MARK);
        line += strspn(line, " \t");
        if (*line)
            return line;
    }
    return NULL;
}

char *dc_lines_next_content(struct dc_line_reader *reader)
{
    char *line;
    do
        line = dc_lines_next(reader);
    while (line && *line == '#');
    return line;
}
