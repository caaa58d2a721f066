// The malloc family keeps glibc's promises at every size, alignment and failure.
// expect: clean
// stock: yes
#include "case.h"
#include <malloc.h>

static void grow_and_shrink(void)
{
    unsigned char *block = NULL;
    size_t filled = 0;
    for (size_t size = 1; size < 3 << 20; size += size / 5 + 1) {
        NEED(block = realloc(block, size));
        NEED(malloc_usable_size(block) >= size && (uintptr_t)block % 16 == 0);
        for (; filled < size; filled++)
            block[filled] = (unsigned char)(filled % 251);
    }
    for (size_t size = filled; size; size /= 3) {
        NEED(block = realloc(block, size));
        NEED(block[size - 1] == (size - 1) % 251 && block[size / 2] == size / 2 % 251);
    }
    free(block);
}

static void zero_recycled_blocks(void)
{
    for (size_t size = 1; size < 2 << 20; size *= 7)
        for (int round = 0; round < 12; round++) {
            free(memset(fresh(size), 1, size));
            char *zeros = calloc(size, 1);
            NEED(zeros && !zeros[0] && !zeros[size / 2] && !zeros[size - 1]);
            free(zeros);
        }
}

static void discard_pages(void)
{
    char *arena = memalign(4096, 1 << 20);
    NEED(arena && madvise(memset(arena, 1, 8192), 1 << 20, MADV_DONTNEED) == 0);
    NEED(!arena[0] && !arena[1 << 19]);
    free(arena);
}

int main(void)
{
    discard_pages();
    grow_and_shrink();
    zero_recycled_blocks();
    for (size_t alignment = sizeof(void *); alignment <= 2 << 20; alignment *= 2) {
        void *blocks[] = {NULL, memalign(alignment, 1), aligned_alloc(alignment, 3 * alignment)};
        NEED(posix_memalign(blocks, alignment, 100) == 0);
        for (int i = 0; i < 3; i++) {
            NEED(blocks[i] && (uintptr_t)blocks[i] % alignment == 0);
            free(blocks[i]);
        }
    }
    volatile size_t too_much = PTRDIFF_MAX - 4;
    void *volatile block = valloc(1);
    NEED((uintptr_t)block % 4096 == 0 && malloc_usable_size(pvalloc(1)) >= 4096);
    NEED(!(block = malloc(too_much)) && errno == ENOMEM);
    NEED(!(block = calloc(too_much, 4)) && !(block = reallocarray(NULL, too_much, 4)));
    NEED(fresh(0) != fresh(0));
    return 0;
}
