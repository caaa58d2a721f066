// realloc keeps what is set, unset and zero in a large block, and leaves untouched pages alone.
// expect: 12 errors from
// stock: yes
#include "footprint.h"
#include <defcheck.h>

static int fd;

#define SEND(bytes) NEED(write(fd, bytes, 32) == 32)

static void grow(int is_zeroed)
{
    size_t size = 4 * MIB + 100, limit = (sizeof(void *) == 8 ? 300 : 20) * MIB;
    char *block = is_zeroed ? calloc(1, size) : fresh(size);
    NEED(block);
    memset(block + MIB - 10, 1, 32);
    memset(block + size - 32, 2, 32);
    int file = scratch();
    NEED(pwrite(file, block + MIB - 10, 32, 256 * KIB - 32) == 32);
    NEED(read(file, block + 2 * MIB, 256 * KIB) == 256 * KIB);
    /* Only the states tell that these are set. */
    DEFCHECK_MAKE_MEM_DEFINED(block + 3 * MIB + 256 * KIB, 512 * KIB);
    for (size_t new_size = 2 * size; new_size < limit; new_size *= 2)
        NEED(block = realloc(block, new_size));
    NEED(is_all(block + MIB - 10, 32, 1) && is_all(block + size - 32, 32, 2));
    NEED(is_all(block + 2 * MIB, 128 * KIB, 0) && (!is_zeroed || is_all(block, MIB / 2, 0)));
    SEND(block + MIB - 10);
    SEND(block + 2 * MIB + 64 * KIB);
    SEND(block + 3 * MIB + 512 * KIB);
    SEND(is_zeroed ? block + size : block + MIB + 22);
    SEND(is_zeroed ? block + 2 * size - 16 : block + 3 * MIB);

    memset(block + size, 3, MIB);
    NEED((block = realloc(block, size)) && (block = realloc(block, 2 * size)));
    SEND(block + size);
    SEND(block + size + MIB / 2);
    free(block);
}

static void discard_and_grow(void)
{
    char *block = memset(aligned_alloc(PAGE, 2 * MIB), 1, 2 * MIB);
    NEED(madvise(block + PAGE, MIB, MADV_DONTNEED) == 0 && (block = realloc(block, 16 * MIB)));
    NEED(is_all(block, PAGE, 1) && is_all(block + PAGE, MIB, 0) && block[MIB + PAGE] == 1);
    free(block);
}

int main(void)
{
    fd = scratch();
    for (volatile int round = 0; round < 3; round++)
        grow(round % 2);
    discard_and_grow();
    NEED(sizeof(void *) < 8 || status_figure("VmHWM") < 40 * MIB);
    return 0;
}
