/* Builds strings in fixed buffers. Everything here is async-signal-safe. */
#ifndef DEFCHECK_BASE_TEXT_H
#define DEFCHECK_BASE_TEXT_H

#include "base.h"

#include <stdarg.h>

/* Always terminated. What does not fit is dropped. */
struct dc_text {
    char *data;
    size_t capacity;
    size_t length;
    bool overflowed;
};

/* An empty text that is stored in `array`. */
#define DC_TEXT(array) dc_text_in(array, sizeof(array))

struct dc_text dc_text_in(char *buffer, size_t capacity);
void dc_text_add(struct dc_text *text, const char *string);
void dc_text_add_bytes(struct dc_text *text, const void *bytes, size_t length);

/* Knows %s, %.*s, %c, %d, %u, %x and %X, with the size prefixes l, z and ll. */
__attribute__((format(printf, 2, 3))) void dc_text_format(struct dc_text *text, const char *format,
                                                          ...);

__attribute__((format(printf, 2, 0))) void
dc_text_format_list(struct dc_text *text, const char *format, va_list arguments);

/* With a comma between thousands. */
void dc_text_add_grouped(struct dc_text *text, uint64_t number);

bool dc_starts_with(const char *string, const char *start);

#endif
