// All threads leave by the exit syscall at once, after main. The last one gives the summary.
// expect: ERROR SUMMARY: 8 errors
// stock: yes
// libs: -pthread
#include "case.h"
#include <pthread.h>

#define THREADS 8

static pthread_barrier_t barrier;

static void *leave(void *unused)
{
    pthread_barrier_wait(&barrier);
    NEED(write(scratch(), fresh(64), 64) == 64);
    pthread_barrier_wait(&barrier);
    syscall(SYS_exit, 0);
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_create(&thread, NULL, leave, NULL) == 0);
    syscall(SYS_exit, 0);
}
