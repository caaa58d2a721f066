/* Leaks of every kind and shape. Each has a size of its own. */
#include <stdint.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#define SHAPE __attribute__((noinline)) static void

void *volatile kept[4];

static void **node(size_t size, void *next)
{
    void **block = calloc(1, size);
    if (!block)
        exit(2);
    *block = next;
    return block;
}

SHAPE lose_list(void)
{
    node(24, node(40, node(56, NULL)));
}

SHAPE lose_cycle(void)
{
    void **first = node(100, NULL);
    *first = node(100, node(100, first));
}

SHAPE lose_many(void)
{
    for (int i = 0; i < 1000; i++)
        node(16, NULL);
    node(1 << 20, node(72, NULL));
}

SHAPE keep_interior(void)
{
    kept[0] = (char *)node(200, node(88, NULL)) + 20;
}

SHAPE keep_chain(void)
{
    kept[1] = node(300, node(310, (char *)node(320, NULL) + 3));
}

SHAPE keep_past_count(void)
{
    uint64_t *array = (uint64_t *)node(408, NULL);
    array[0] = 400;
    kept[2] = array + 1;
}

/* Only a word that is called inaccessible points to the block. */
SHAPE keep_in_inaccessible_word(void)
{
    kept[3] = node(500, NULL);
    (void)VALGRIND_MAKE_MEM_NOACCESS(&kept[3], sizeof kept[3]);
}

SHAPE lose_from_pool(void)
{
    static char pool, arena[4096];
    VALGRIND_CREATE_MEMPOOL(&pool, 0, 1);
    VALGRIND_MEMPOOL_ALLOC(&pool, arena + 64, 600);
    VALGRIND_MALLOCLIKE_BLOCK(arena + 1024, 700, 0, 1);
}

int main(int count, char **words)
{
    (void)words;
    lose_list();
    lose_cycle();
    lose_many();
    keep_interior();
    keep_chain();
    keep_past_count();
    if (count > 1) {
        keep_in_inaccessible_word();
        lose_from_pool();
    }
    return 0;
}
