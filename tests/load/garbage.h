/* Seeded garbage for arguments: wild pointers, huge lengths, and pointers back to the garbage. */
#include "wild.h"

#include <stdlib.h>

enum {
    GARBAGE_WORDS = 2048
}; /* as much as an ioctl's number can claim */

static uint64_t *garbage;

static void begin_garbage(void)
{
    garbage = guarded_memory(0x21000000, GARBAGE_WORDS * sizeof *garbage);
    wild_pointer(0);
}

/* Small numbers lead a wrapper past its tags and flags, to the pointers behind them. */
static uint64_t garbage_word(void)
{
    switch (random() % 6) {
    case 0:
        return wild_pointer((size_t)random() % POINTERS);
    case 1:
        return lengths[(size_t)random() % COUNT(lengths)];
    case 2:
    case 3:
        return (uintptr_t)&garbage[random() % 4 * 8];
    default: {
        uint64_t low = (uint64_t)random() % 4;
        return low | (uint64_t)random() % 4 << 32;
    }
    }
}

/* In round 0 every word points to the first, so that any list in it is a cycle. */
static void *fresh_garbage(int round)
{
    enum {
        DISTINCT = 64
    };
    for (size_t i = 0; i < DISTINCT; i++)
        garbage[i] = round ? garbage_word() : (uintptr_t)garbage;
    for (size_t i = DISTINCT; i < GARBAGE_WORDS; i += DISTINCT)
        memcpy(&garbage[i], garbage, DISTINCT * sizeof *garbage);
    return garbage;
}
