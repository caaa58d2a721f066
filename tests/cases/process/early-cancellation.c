// A thread is cancelled wherever it has got to, on its way into a wait inside libc.
// expect: clean
// stock: only
// needs: kernel
// libs: -pthread
#include "process.h"

#include <sched.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <time.h>

#define ROUNDS 4000

static sem_t started;

static void *wait_for_ever(void *delay)
{
    sem_t never;
    sem_init(&never, 0, 0);
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    sem_post(&started);
    for (volatile intptr_t i = 0; i < (intptr_t)delay; i++)
        continue;
    sem_wait(&never);
    return NULL;
}

int main(void)
{
    /* On one processor, this thread's waking stops the other at any instruction. */
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    NEED(sched_setaffinity(0, sizeof one, &one) == 0 && prctl(PR_SET_TIMERSLACK, 1) == 0);
    NEED(sem_init(&started, 0, 0) == 0);
    /* Emulation is too slow for all the rounds. */
    time_t end = time(NULL) + 2;
    for (intptr_t round = 0; round < ROUNDS && time(NULL) <= end; round++) {
        pthread_t thread;
        NEED(pthread_create(&thread, NULL, wait_for_ever, (void *)(8 * round)) == 0);
        NEED(sem_wait(&started) == 0 && usleep(15) == 0);
        NEED(pthread_cancel(thread) == 0);
        NEED(pthread_timedjoin_np(thread, NULL, &(struct timespec){time(NULL) + 40}) == 0);
    }
    return 0;
}
