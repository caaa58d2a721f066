// Calls that take whole pages reach the guards beside a block. That is no write, and no fault.
// expect: clean
// stock: yes
// needs: kernel
#include "footprint.h"
#include <malloc.h>

static void *volatile kept;

static void try_size(size_t size)
{
    char *block = memset(memalign(PAGE, size), 1, size);
    NEED(madvise(block, size, MADV_DONTNEED) == 0);
    free(block);
    block = memset(memalign(2 * PAGE, size), 1, size);
    NEED(madvise(block, size, MADV_WIPEONFORK) == 0 && HOLDS_IN_CHILD((free(block), 1)));
    kept = memalign(4 * PAGE, size);
    NEED(mprotect(kept, size, PROT_NONE) == 0);
    kept = memalign(8 * PAGE, size);
    NEED(madvise(kept, size, MADV_DONTFORK) == 0 && HOLDS_IN_CHILD(1));
}

/* Slots that have given their pages back get new guards, and those between them keep theirs. */
static void trim_between_blocks(void)
{
    enum {
        COUNT = 600
    };
    static char *blocks[COUNT];
    for (int i = 0; i < COUNT; i++)
        blocks[i] = fresh(1000);
    for (int i = 0; i < COUNT; i++)
        if (i % 23)
            free(blocks[i]);
    malloc_trim(0);
    for (int i = 0; i < COUNT; i++)
        if (i % 23)
            blocks[i] = fresh(1000);
    for (int i = 0; i < COUNT; i++)
        free(blocks[i]);
}

int main(void)
{
    trim_between_blocks();
    try_size(100);
    try_size(MIB + 100);
    return 0;
}
