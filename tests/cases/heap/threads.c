// Threads free each other's blocks, end, and fork while others allocate.
// expect: clean
// stock: yes
// libs: -pthread
#include "case.h"
#include <pthread.h>
#include <stdatomic.h>

#define THREADS 8

static size_t *_Atomic shared[64];

static void *exchange(void *seed_pointer)
{
    unsigned seed = (unsigned)(uintptr_t)seed_pointer;
    for (int round = 0; round < 5000; round++) {
        size_t count = 2 + (size_t)rand_r(&seed) % (round % 100 ? 30 : 50000);
        size_t *block = fresh(count * sizeof *block);
        block[0] = block[count - 1] = count;
        block = atomic_exchange(&shared[rand_r(&seed) % 64], block);
        NEED(!block || block[block[0] - 1] == block[0]);
        free(block);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++) {
        NEED(pthread_create(&threads[i], NULL, exchange, (void *)i) == 0);
        int status;
        if (fork() == 0) {
            for (size_t size = 1; size < 1 << 20; size *= 2)
                free(fresh(size));
            _exit(0);
        }
        NEED(wait(&status) > 0 && status == 0);
    }
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_join(threads[i], NULL) == 0);
    return 0;
}
