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
static int memory;

/* The address may be unmapped by now. */
static int still_holds_one(char *address)
{
    char byte = 0;
    (void)!pread64(memory, &byte, 1, (off64_t)(uintptr_t)address);
    return byte == 1;
}

static size_t pages_left_by(size_t size, size_t count)
{
    size_t resident = 0;
    for (size_t i = 0; i < count; i++)
        blocks[i] = memset(fresh(size), 1, size);
    for (size_t i = 0; i < count; i++)
        free(blocks[i]);
    for (size_t i = 0; i < count; i++)
        resident += still_holds_one(blocks[i] + size / 2);
    return resident;
}

int main(void)
{
    NEED((memory = open("/proc/self/mem", O_RDONLY)) >= 0);
    NEED(pages_left_by(4000, COUNT) < COUNT / 4 && pages_left_by(MIB, 20) < 10);
    NEED(status_figure("VmRSS") < 48 * MIB);
    NEED(mallopt(M_MMAP_MAX, 0) == 1 && mallopt(M_TRIM_THRESHOLD, -1) == 1);
    NEED(pages_left_by(4000, COUNT) == COUNT && pages_left_by(MIB, 20) == 20);
    size_t before = status_figure("VmRSS");
    NEED(pages_left_by(3 * MIB / 2, 20) == 20 && status_figure("VmRSS") < before + 40 * MIB);
    return 0;
}
