/* A growing array in pages of defcheck's own. Async-signal-safe, but not thread-safe. */
#ifndef DEFCHECK_BASE_VECTOR_H
#define DEFCHECK_BASE_VECTOR_H

#include "base.h"

/* Empty when zero. Sizes are in bytes. */
struct dc_vector {
    void *data;
    size_t size;
    size_t capacity;
};

/* Returns the added bytes, which hold anything. Ends the process if there is no room. */
void *dc_vector_extend(struct dc_vector *vector, size_t size);
void dc_vector_release(struct dc_vector *vector);

#define DC_PUSH(vector, type) (*(type *)dc_vector_extend(vector, sizeof(type)))
#define DC_LENGTH(vector, type) ((vector)->size / sizeof(type))

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define DC_FOR_EACH(type, item, vector)                                                       \
    for (type *item = (vector)->data; (char *)item < (char *)(vector)->data + (vector)->size; \
         item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Sorts by the uintptr_t that each item starts with. glibc's qsort would call malloc. */
void dc_vector_sort(struct dc_vector *vector, size_t item_size);

/* In a sorted vector, how many items start with at most `key`. */
size_t dc_vector_rank(const struct dc_vector *vector, size_t item_size, uintptr_t key);

#endif
