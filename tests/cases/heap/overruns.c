// A write past either end of a block is reported once, at any size and whatever lies next to it.
// expect: not wrong count
// expect: Invalid write of size 3
// expect: 2 bytes after a block of size 77 alloc'd
// expect: 12 bytes before a block of size 78 alloc'd
// expect: 0 bytes after a block of size 79 alloc'd
// expect: not before a block of size 79
// expect: found at this realloc
// stock: yes
#include "stray-writes.h"
#ifdef LIBRARY
#else
#include <malloc.h>

static void try_block(void *(*allocate)(size_t), size_t size)
{
    const long offsets[] = {(long)size, (long)size + 15, -1, -16};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        char *block = allocate(size);
        scribble(block, offsets[i], 1, 0);
        REPORTED(free(block));
    }
    char *block = allocate(size);
    scribble(block, 0, size < 4096 ? size : 4096, 1);
    scribble(block, (long)size - 1, size > 0, 1);
    SILENT(free(block));
}

static void *zeroed(size_t size)
{
    return calloc(1, size);
}

static void *aligned(size_t size)
{
    return memalign(512, size + !size);
}

static void *shrunk(size_t size)
{
    return realloc(fresh(size + size / 4 + 1), size);
}

static void *grown(size_t size)
{
    return realloc(fresh(size - size / 16), size);
}

static void overrun_neighbours(int step)
{
    enum {
        COUNT = 8
    };
    char *row[COUNT];
    for (int i = 0; i < COUNT; i++)
        row[i] = fresh(79);
    NEED(row[5] - row[2] == 3 * 96);
    scribble(row[2], 0, 250, 'x');
    REPORTED(for (int i = 0; i < COUNT; i++) free(row[step > 0 ? i : COUNT - 1 - i]));
}

int main(void)
{
    overrun_neighbours(1);
    overrun_neighbours(-1);
    char *block = fresh(77);
    scribble(block, 79, 3, 'x');
    REPORTED(block = realloc(block, 78));
    scribble(block, -12, 12, 'x');
    REPORTED(free(block));

    static const size_t sizes[] = {1, 16, 24, 1000, 4096, 70001, 300000, 3 << 20};
    try_block(fresh, 0);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        try_block(fresh, sizes[i]);
        try_block(zeroed, sizes[i]);
        try_block(aligned, sizes[i]);
        try_block(shrunk, sizes[i]);
        try_block(grown, sizes[i]);
    }

    // What the kernel writes was reported at its call.
    block = fresh(10);
    volatile size_t too_much = 14;
    REPORTED(NEED(read(open("/dev/zero", O_RDONLY), block, too_much) == 14); free(block));
    return 0;
}
#endif
