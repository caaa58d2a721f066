// Discarding every other page of a block gives zeros, and does not use up the process's mappings.
// expect: clean
// stock: only
// needs: x86_64
#include "footprint.h"

int main(void)
{
    size_t size = 320 * MIB;
    char *pages = aligned_alloc(PAGE, size);
    for (size_t at = 0; at < size; at += 2 * PAGE)
        NEED(madvise(pages + at, PAGE, MADV_DONTNEED) == 0 && !((volatile char *)pages)[at]);
    NEED(count_mappings() < 20000);
    free(pages);
    NEED(count_mappings() < 200);
    return 0;
}
