/* Containers and input for the reporter, which exits if memory runs out. */
#ifndef DEFCHECK_REPORTER_SUPPORT_H
#define DEFCHECK_REPORTER_SUPPORT_H

#include "runtime/base/base.h"

#include <libiberty/hashtab.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Adds a zeroed item to a structure that has `items` and `count`, and points to it. */
#define DC_APPEND(array)                                                            \
    ((array).items = dc_grown((array).items, (array).count, sizeof *(array).items), \
     &(array).items[(array).count++])

void *dc_grown(void *items, size_t count, size_t item_size);

/* From strings to values of one size. Empty when zero. */
struct dc_map {
    htab_t table;
};

/* NULL if the key is absent. */
void *dc_map_find(struct dc_map *map, const char *key);

/* A new value is zeroed. Values never move. */
__attribute__((returns_nonnull)) void *dc_map_obtain(struct dc_map *map, const char *key,
                                                     size_t value_size);
void dc_map_clear(struct dc_map *map);

/* A string built with stdio. */
struct dc_buffer {
    FILE *stream;
    char *data;
    size_t length;
};

FILE *dc_buffer_open(struct dc_buffer *buffer);

/* The caller frees the result. */
char *dc_buffer_close(struct dc_buffer *buffer);

/* Writes `length` bytes of someone else's text, with '?' for each control character. */
void dc_put_printable(FILE *stream, const char *text, size_t length);

/* Tells the user of a mistake, by way of the program if there is one, and exits. */
__attribute__((format(printf, 1, 2))) _Noreturn void dc_reject(const char *format, ...);

/* Tells the user of something that is no reason to stop. */
void dc_remark(const char *text);

#endif
