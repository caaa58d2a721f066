// A search on request sees what other threads hold, in registers, stacks and their own storage.
// expect: 4,000 (+4,000) bytes in 100 (+100) blocks are definitely lost
// expect: ERROR SUMMARY: 1 errors
// needs: kernel
// libs: -pthread
// stock: yes
#include "case.h"
#include <defcheck.h>
#include <pthread.h>
#include <semaphore.h>

static sem_t holding;
static __thread void *volatile own;

static void *hold(void *spins)
{
    own = fresh(10);
    void *block = malloc(20);
    sem_post(&holding);
    for (;;) {
        __asm__ volatile("" : "+r"(block));
        if (!spins)
            pause();
    }
}

__attribute__((noinline)) static void lose(void)
{
    for (int i = 0; i < 100; i++)
        fresh(40);
}

int main(void)
{
    pthread_t thread;
    NEED(sem_init(&holding, 0, 0) == 0);
    for (uintptr_t i = 0; i < 2; i++)
        NEED(pthread_create(&thread, NULL, hold, (void *)i) == 0 && sem_wait(&holding) == 0);
    DEFCHECK_DO_LEAK_CHECK;
    NEED(DEFCHECK_LEAKED_BYTES == 0);
    lose();
    DEFCHECK_DO_ADDED_LEAK_CHECK;
    NEED(DEFCHECK_LEAKED_BLOCKS == 100);
    return 0;
}
