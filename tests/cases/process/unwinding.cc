// Cancellation and exceptions run destructors through a stand-in, a trapped call and a handler.
// expect: clean
// stock: yes
// options: --trap-syscalls=yes
// libs: -pthread
#include "process.h"

#include <semaphore.h>

static int ends[2];
static sem_t started;
static int destroyed;

struct guard {
    ~guard()
    {
        trapped_call();
        destroyed++;
    }
};

static void *in_stand_in(void *)
{
    guard held;
    char byte;
    sem_post(&started);
    sink = read(ends[0], &byte, 1);
    return nullptr;
}

static void *inside_libc(void *)
{
    guard held;
    sem_t never;
    sem_init(&never, 0, 0);
    block_everything();
    sem_post(&started);
    sem_wait(&never);
    return nullptr;
}

static void *in_sigsuspend(void *)
{
    guard held;
    sigset_t all;
    sigfillset(&all);
    block_everything();
    sem_post(&started);
    sigsuspend(&all);
    return nullptr;
}

static void *already_cancelled(void *)
{
    guard held;
    sem_post(&started);
    pthread_cancel(pthread_self());
    sink = write(ends[1], "x", 1);
    return nullptr;
}

static void throw_number(int number)
{
    throw number;
}

int main()
{
    NEED(pipe(ends) == 0 && sem_init(&started, 0, 0) == 0);
    void *(*const waits[])(void *) = {in_stand_in, inside_libc, in_sigsuspend, already_cancelled};
    for (auto wait : waits) {
        pthread_t thread;
        void *result;
        NEED(pthread_create(&thread, nullptr, wait, nullptr) == 0 && sem_wait(&started) == 0);
        usleep(20000);
        pthread_cancel(thread);
        NEED(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
    }
    NEED(destroyed == 4);

    handle(SIGALRM, throw_number, 0);
    try {
        guard held;
        ualarm(20000, 0);
        sleep(30);
    } catch (int number) {
        destroyed += number == SIGALRM;
    }
    NEED(destroyed == 6);
    return 0;
}
