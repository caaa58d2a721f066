// Stock code sets only part of a chunk: a new one, a reused one, and one of a reused arena.
// expect: Bytes 32-63 of 64 are uninitialised
// expect: Bytes 8-15 of 16 are uninitialised
// expect: ERROR SUMMARY: 3 errors
// stock: yes
#include "case.h"
#include <defcheck.h>

int main(void)
{
    static _Alignas(8) char arena[64], other[64];
    void *(*volatile set)(void *, int, size_t) = memset;
    int file = scratch();
    DEFCHECK_CREATE_MEMPOOL(arena, 0, 0);
    for (int round = 0; round < 2; round++) {
        DEFCHECK_MEMPOOL_ALLOC(arena, arena, 64);
        NEED(write(file, set(arena, 0, 32), 64) == 64);
        set(arena, 7, 64);
        DEFCHECK_MEMPOOL_FREE(arena, arena);
    }
    DEFCHECK_CREATE_MEMPOOL(other, 0, 0);
    DEFCHECK_MEMPOOL_ALLOC(other, other, 64);
    set(other, 7, 64);
    DEFCHECK_MEMPOOL_TRIM(other, NULL, 0);
    DEFCHECK_MEMPOOL_ALLOC(other, other, 16);
    NEED(write(file, set(other, 7, 8), 16) == 16);
    return 0;
}
