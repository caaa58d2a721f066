// Freed memory returns to the kernel unasked, unless mallopt forbids it.
// expect: clean
// stock: only
// needs: kernel
#include "footprint.h"
#include <malloc.h>

enum {
    COUNT = 16384
};

static char *blocks[COUNT];

static size_t pages_left_by(size_t size, size_t count)
{
    size_t resident = 0;
    for (size_t i = 0; i < count; i++)
        blocks[i] = memset(fresh(size), 1, size);
    for (size_t i = 0; i < count; i++)
        free(blocks[i]);
    for (size_t i = 0; i < count; i++)
        resident +=
            is_resident(blocks[i] + size / 2) && *(volatile char *)(blocks[i] + size / 2) == 1;
    return resident;
}

int main(void)
{
    NEED(pages_left_by(4000, COUNT) < COUNT / 4 && pages_left_by(MIB, 20) < 10);
    NEED(status_figure("VmRSS") < 48 * MIB);
    NEED(mallopt(M_MMAP_MAX, 0) == 1 && mallopt(M_TRIM_THRESHOLD, -1) == 1);
    NEED(pages_left_by(4000, COUNT) == COUNT && pages_left_by(MIB, 20) == 20);
    size_t before = status_figure("VmRSS");
    NEED(pages_left_by(3 * MIB / 2, 20) == 20 && status_figure("VmRSS") < before + 40 * MIB);
    return 0;
}
