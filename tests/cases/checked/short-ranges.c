// Copies, fills and comparisons of a varying size meet each of their bytes, and no other.
// expect: not wrong count
// expect: Source and destination overlap in memcpy
#include "../tries.h"

enum {
    LONGEST = 18,
};

/* The optimiser cannot tell the size. */
static size_t hidden(size_t size)
{
    volatile size_t copy = size;
    return copy;
}

static char *letters(size_t count, size_t room)
{
    return memset(fresh(room), 'x', count);
}

static int is_set(const char *byte)
{
    unsigned char bits;
    NEED(DEFCHECK_GET_VBITS(byte, &bits, 1) == 1);
    return !bits;
}

static void try_states(size_t size)
{
    char *set = letters(LONGEST, LONGEST), *last_unset = letters(size - 1, LONGEST);
    SILENT(sink = memcmp(set, last_unset, hidden(size - 1)));
    DEFCHECK_MAKE_MEM_UNDEFINED(memset(last_unset + size - 1, 'x', 1), 1);
    REPORTED(sink = memcmp(set, last_unset, hidden(size)));

    last_unset = letters(size - 1, LONGEST);
    char *copied = memcpy(letters(LONGEST, LONGEST), last_unset, hidden(size));
    char *moved = memmove(letters(LONGEST, LONGEST), last_unset, hidden(size));
    NEED(!is_set(copied + size - 1) && !is_set(moved + size - 1));
    NEED(is_set((char *)memcpy(copied, set, hidden(size)) + size - 1));
    NEED(is_set((char *)memset(moved, 0, hidden(size)) + size - 1));
}

static void try_bounds(size_t size)
{
    char *set = letters(2 * LONGEST, 2 * LONGEST), *too_short = letters(size - 1, size - 1);
    SILENT(memcpy(too_short, set, hidden(size - 1)));
    REPORTED(memcpy(too_short, set, hidden(size)));
    SILENT(memcpy(set, set + size, hidden(size)));
    SILENT(memcpy(set + size, set, hidden(size)));
    REPORTED(memcpy(set, set + size - 1, hidden(size)));
    REPORTED(memcpy(set + size - 1, set, hidden(size)));
}

int main(void)
{
    for (size_t size = 2; size <= LONGEST; size++) {
        try_states(size);
        try_bounds(size);
    }
    char *volatile wild = (char *)(UINTPTR_MAX / 3);
    SILENT(memset(wild, 0, hidden(0)));
    return 0;
}
