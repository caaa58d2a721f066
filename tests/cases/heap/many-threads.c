// Threads share one limit on what waits in quarantine, and check what they push out for each other.
// expect: not wrong count
// expect: found when the memory was to be reused
// stock: only
// needs: kernel
// libs: -pthread
#include "../tries.h"
#include "footprint.h"
#include <pthread.h>

enum {
    THREADS = 100,
};

static pthread_barrier_t all_done;

static void *churn(void *unused)
{
    for (size_t size = 1; size < 40000; size += 1 + size / 50)
        free(fresh(size));
    pthread_barrier_wait(&all_done);
    return unused;
}

static void run_threads(void)
{
    pthread_t threads[THREADS];
    pthread_barrier_init(&all_done, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_create(&threads[i], NULL, churn, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_join(threads[i], NULL) == 0);
}

int main(void)
{
    char *volatile block = memset(fresh(100), 1, 100);
    free(block);
    block[10] = 2;
    for (int i = 0; i < 10; i++)
        free(fresh(10000));
    REPORTED(run_threads());
    NEED(status_figure("VmHWM") < 60 * MIB);
    return 0;
}
