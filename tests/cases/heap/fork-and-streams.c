// fork waits for a thread that flushes all streams, and that thread allocates.
// expect: clean
// options: -q
// stock: only
// needs: kernel
#include "footprint.h"
#include <pthread.h>
#include <stdatomic.h>

static atomic_int is_flushing, is_forking;

static void note_fork(void)
{
    is_forking = 1;
}

/* It runs with the list of streams locked. */
static ssize_t write_slowly(void *cookie, const char *bytes, size_t size)
{
    (void)cookie;
    (void)bytes;
    is_flushing = 1;
    while (!is_forking)
        usleep(1000);
    usleep(100000);
    free(fresh(MIB));
    return (ssize_t)size;
}

static void *flush_all(void *unused)
{
    fflush(NULL);
    return unused;
}

int main(void)
{
    pthread_t thread;
    alarm(60);
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_slowly});
    NEED(stream && fputs("text", stream) >= 0 && pthread_atfork(note_fork, NULL, NULL) == 0);
    NEED(pthread_create(&thread, NULL, flush_all, NULL) == 0);
    while (!is_flushing)
        usleep(1000);
    NEED(HOLDS_IN_CHILD(fopen("/dev/null", "r") != NULL));
    NEED(pthread_join(thread, NULL) == 0 && pthread_create(&thread, NULL, flush_all, NULL) == 0);
    return pthread_join(thread, NULL);
}
