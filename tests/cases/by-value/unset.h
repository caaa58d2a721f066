/* Unset bytes with no states, as libc's memcpy leaves them when nothing sees it called. */
#include "tries.h"

static void *(*volatile stock_copy)(void *, const void *, size_t) = memcpy;

/* Copies them from that offset of a fresh block. */
static inline void *put_unset(void *to, size_t offset, size_t size)
{
    char *block = (char *)fresh(offset + size);
    stock_copy(to, block + offset, size);
    free(block);
    return to;
}

/* Zeros with a hole, whose bytes come from the offset that they have here. */
static inline char *with_hole(size_t size, size_t offset, size_t length)
{
    char *bytes = (char *)calloc(1, size);
    NEED(bytes);
    put_unset(bytes + offset, offset, length);
    return bytes;
}

/* It has no zeros, so that no part of it passes for a struct, whatever the pattern. */
static inline char *fill_with_noise(char *bytes, size_t size)
{
    static uint64_t state = 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (char)(1 + (state >> 32) % 255);
    }
    return bytes;
}
