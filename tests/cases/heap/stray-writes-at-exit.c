// What no free or reuse has found is found at exit, in any thread's blocks, while others allocate.
// expect: 5 errors from
// expect: found at exit
// expect: 0 bytes after a block of size 10 alloc'd
// expect: 1 bytes before a block of size 2000000 alloc'd
// expect: 3 bytes inside a block of size 11 free'd
// expect: 3 bytes inside a block of size 12 free'd
// expect: 3 bytes inside a block of size 400000 free'd
// libs: -pthread
// stock: yes
#include "stray-writes.h"
#ifdef LIBRARY
#else
#include <pthread.h>

static pthread_barrier_t started;

static void write_to_freed(size_t size)
{
    char *volatile block = memset(fresh(size), 1, size);
    free(block);
    scribble(block, 3, 1, 2);
}

static void *write_and_wait(void *unused)
{
    write_to_freed(12);
    pthread_barrier_wait(&started);
    pause();
    return unused;
}

static void *allocate_for_ever(void *unused)
{
    void *blocks[64] = {0};
    for (unsigned i = 0;; i++) {
        size_t size = 100 + i * 7 % 300;
        blocks[i % 64] = memset(realloc(blocks[i % 64], size), (int)i, size);
        if (i == 20000)
            pthread_barrier_wait(&started);
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_barrier_init(&started, NULL, 3);
    NEED(pthread_create(&thread, NULL, write_and_wait, NULL) == 0);
    NEED(pthread_create(&thread, NULL, allocate_for_ever, NULL) == 0);
    scribble(fresh(10), 10, 1, 0);
    scribble(fresh(2000000), -1, 1, 0);
    write_to_freed(11);
    write_to_freed(400000);
    pthread_barrier_wait(&started);
    return 0;
}
#endif
