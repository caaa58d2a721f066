// What one thread frees, another that only allocates gets back, so memory stays bounded.
// expect: clean
// stock: only
// libs: -pthread
// options: --freelist-vol=100000
#include "case.h"
#include <pthread.h>

enum {
    BATCH = 1000,
    BATCHES = 100,
    SIZE = 256,
};

static void *blocks[BATCH];
static pthread_barrier_t turn;

static void *consume(void *unused)
{
    for (int round = 0; round < BATCHES; round++) {
        pthread_barrier_wait(&turn);
        for (int i = 0; i < BATCH; i++)
            free(blocks[i]);
        pthread_barrier_wait(&turn);
    }
    return unused;
}

static int by_address(const void *a, const void *b)
{
    return (*(const uintptr_t *)a > *(const uintptr_t *)b) -
           (*(const uintptr_t *)a < *(const uintptr_t *)b);
}

int main(void)
{
    static uintptr_t seen[BATCHES * BATCH];
    size_t count = 0, distinct = 1;
    pthread_t consumer;
    pthread_barrier_init(&turn, NULL, 2);
    NEED(pthread_create(&consumer, NULL, consume, NULL) == 0);
    for (int round = 0; round < BATCHES; round++) {
        for (int i = 0; i < BATCH; i++)
            seen[count++] = (uintptr_t)(blocks[i] = fresh(SIZE));
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
    }
    NEED(pthread_join(consumer, NULL) == 0);
    qsort(seen, count, sizeof *seen, by_address);
    for (size_t i = 1; i < count; i++)
        distinct += seen[i] != seen[i - 1];
    NEED(distinct < (size_t)4 * BATCH);
    return 0;
}
