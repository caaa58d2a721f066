// Memory at a fixed or hinted address inside the shadow can be had, and is checked like any other.
// expect: Syscall param write(buf) points to uninitialised
// expect: 1 errors
// needs: x86_64
#include "process.h"

enum {
    SIZE = 1 << 20,
};

static char *map_at(uintptr_t address, int flags)
{
    char *pages = mmap((void *)address, SIZE, PROT_READ | PROT_WRITE, MAP_ANON | flags, -1, 0);
    NEED(pages == (char *)address);
    memset(pages, 1, SIZE);
    use(pages, SIZE);
    return pages;
}

int main(void)
{
    /* The first lies across a multiple of 4 GiB, and the second ends at the next. */
    char *across = map_at(0x200000000000 - SIZE / 2, MAP_PRIVATE | MAP_FIXED);
    char *last = map_at(0x200100000000 - SIZE, MAP_PRIVATE | MAP_FIXED_NOREPLACE);
    map_at(0x210000000000, MAP_PRIVATE);
    for (uintptr_t hint = 0x220000000000; hint < 0x290000000000; hint += 0x1000000000)
        NEED(mmap((void *)hint, SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0) != MAP_FAILED);
    map_at(0x2abc60000000, MAP_SHARED);
    NEED(write(scratch(), across, SIZE) == SIZE && munmap(across, SIZE) == 0);
    memcpy(last + SIZE - 8, fresh(8), 8);
    NEED(write(scratch(), last, SIZE) == SIZE);
    return 0;
}
