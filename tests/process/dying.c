/* Makes one error, and then dies in the way that its argument names. */
#include "../cases/process/process.h"

#include <sys/resource.h>

static __attribute__((noinline)) int overflow(int depth)
{
    volatile char frame[512] = {0};
    return depth < 0 ? 0 : overflow(depth + 1) + frame[depth % 512];
}

static __attribute__((noinline)) void *store_wildly(void *address)
{
    *(volatile int *)address = 1;
    return NULL;
}

static void *overflow_in_thread(void *unused)
{
    sink = overflow(0);
    return unused;
}

static void return_at_once(int number)
{
    sink = number;
}

int main(int count, char **words)
{
    const char *way = count > 1 ? words[1] : "";
    pthread_t thread;
    int ends[2];
    NEED(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0);
    NEED(write(scratch(), fresh(64), 64) == 64);
    if (strcmp(way, "reset") == 0)
        handle(SIGSEGV, return_at_once, (int)SA_RESETHAND);
    if (strcmp(way, "no-room") == 0)
        handle(SIGSEGV, return_at_once, 0);
    if (strcmp(way, "abort") == 0)
        abort();
    if (strcmp(way, "term") == 0)
        kill(getpid(), SIGTERM);
    if (strcmp(way, "pipe") == 0 && pipe(ends) == 0 && close(ends[0]) == 0)
        sink = (int)write(ends[1], "x", 1);
    if (strcmp(way, "overflow") == 0 || strcmp(way, "no-room") == 0)
        NEED(pthread_create(&thread, NULL, overflow_in_thread, NULL) == 0 &&
             pthread_join(thread, NULL) == 0);
    /* The log, in the second argument, grows only while the other thread is dying. */
    if (strcmp(way, "race") == 0) {
        struct stat before, now;
        NEED(stat(words[2], &before) == 0);
        NEED(pthread_create(&thread, NULL, store_wildly, (void *)8) == 0);
        while (stat(words[2], &now) == 0 && now.st_size == before.st_size)
            continue;
        _exit(write(STDOUT_FILENO, "alive\n", 6) < 0);
    }
    store_wildly((void *)8);
    return 0;
}
