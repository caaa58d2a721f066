#include "vector.h"

#include "fatal.h"

#include <limits.h>
#include <string.h>

#define DIGITS (UCHAR_MAX + 1)

void *dc_vector_extend(struct dc_vector *vector, size_t size)
{
    size_t used = vector->size;
    if (size > vector->capacity - used) {
        size_t capacity = dc_round_up(dc_max(used + size, 2 * vector->capacity), DC_PAGE_SIZE);
        void *data = dc_pages_map(capacity);
        if (!data)
            dc_fatal(DC_NO_ROOM_MESSAGE);
        if (used)
            memcpy(data, vector->data, used);
        dc_vector_release(vector);
        *vector = (struct dc_vector){data, used, capacity};
    }
    vector->size += size;
    return (char *)vector->data + used;
}

void dc_vector_release(struct dc_vector *vector)
{
    if (vector->data)
        dc_pages_unmap(vector->data, vector->capacity);
    *vector = (struct dc_vector){0};
}

static uintptr_t key_at(const struct dc_vector *vector, size_t offset)
{
    return *(const uintptr_t *)((const char *)vector->data + offset);
}

/* One stable pass of a radix sort. False if all items share the digit, and none was moved. */
static bool sort_by_digit(const struct dc_vector *from, char *to, size_t item_size, unsigned shift)
{
    size_t ends[DIGITS] = {0};
    for (size_t offset = 0; offset < from->size; offset += item_size)
        ends[(key_at(from, offset) >> shift) % DIGITS] += item_size;
    if (ends[(key_at(from, 0) >> shift) % DIGITS] == from->size)
        return false;
    for (size_t digit = 1; digit < DIGITS; digit++)
        ends[digit] += ends[digit - 1];
    for (size_t offset = from->size; offset;) {
        offset -= item_size;
        size_t *end = &ends[(key_at(from, offset) >> shift) % DIGITS];
        *end -= item_size;
        memcpy(to + *end, (const char *)from->data + offset, item_size);
    }
    return true;
}

void dc_vector_sort(struct dc_vector *vector, size_t item_size)
{
    if (!vector->size)
        return;
    struct dc_vector spare = {0};
    dc_vector_extend(&spare, vector->size);
    for (unsigned shift = 0; shift < sizeof(uintptr_t) * CHAR_BIT; shift += CHAR_BIT)
        if (sort_by_digit(vector, spare.data, item_size, shift)) {
            struct dc_vector sorted = spare;
            spare = *vector;
            *vector = sorted;
        }
    dc_vector_release(&spare);
}

size_t dc_vector_rank(const struct dc_vector *vector, size_t item_size, uintptr_t key)
{
    size_t low = 0;
    for (size_t high = vector->size / item_size; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (key_at(vector, middle * item_size) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
