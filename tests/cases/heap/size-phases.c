// Memory leaves its size class, also where a few blocks stay behind, and returns to the kernel.
// expect: clean
// stock: only
// needs: kernel
#include "footprint.h"
#include <malloc.h>

static char *blocks[1 << 18];

static void run_phase(size_t size, size_t bytes, size_t bytes_between_survivors)
{
    size_t count = bytes / size;
    for (size_t i = 0; i < count; i++)
        blocks[i] = memset(fresh(size), 1, size);
    for (size_t i = 0; i < count; i++)
        if (!bytes_between_survivors || i % (bytes_between_survivors / size))
            free(blocks[i]);
}

int main(void)
{
    for (size_t size = 32; size < 200000; size += size / 4)
        run_phase(size, 4 * MIB, 0);
    NEED(status_figure("VmHWM") < 80 * MIB);
    for (size_t size = 64; size < 2000; size += size / 4)
        run_phase(size, 8 * MIB, 50000);
    NEED(status_figure("VmHWM") < 170 * MIB);

    malloc_trim(0);
    size_t before = status_figure("VmRSS");
    run_phase(4000, 64 * MIB, 0);
    NEED(malloc_trim(0) == 1 && status_figure("VmRSS") < before + 8 * MIB);
    return 0;
}
