// Recursion that fits a stack natively fits it checked, and the program still sees its own limit.
// expect: clean
// needs: kernel
#include "case.h"
#include <pthread.h>
#include <sys/resource.h>
#include <threads.h>

#define THREAD_STACK (256 << 10)

/* A native frame of `descend` is no larger, on either ABI. */
#define NATIVE_FRAME 80

static __attribute__((noinline)) void set(int *variable)
{
    *variable = sink;
}

/* Each variable has a trailer in a checked frame. */
static __attribute__((noinline)) int descend(size_t depth)
{
    int a, b, c, d, e, f;
    set(&a), set(&b), set(&c), set(&d), set(&e), set(&f);
    if (depth)
        sink = descend(depth - 1);
    return a + b + c + d + e + f;
}

static int fill_stack(void *size)
{
    return descend((uintptr_t)size / 10 * 9 / NATIVE_FRAME);
}

static void *fill_stack_in_thread(void *size)
{
    fill_stack(size);
    return NULL;
}

static rlim_t soft_limit(void)
{
    struct rlimit limit;
    NEED(getrlimit(RLIMIT_STACK, &limit) == 0);
    return limit.rlim_cur;
}

static void try_threads(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    thrd_t standard_thread;
    void *size = (void *)THREAD_STACK;
    NEED(pthread_attr_init(&attributes) == 0 &&
         pthread_attr_setstacksize(&attributes, THREAD_STACK) == 0);
    NEED(pthread_create(&thread, &attributes, fill_stack_in_thread, size) == 0 &&
         pthread_join(thread, NULL) == 0);
    NEED(pthread_setattr_default_np(&attributes) == 0 &&
         thrd_create(&standard_thread, fill_stack, size) == thrd_success &&
         thrd_join(standard_thread, NULL) == thrd_success);
}

int main(int argc, char **argv)
{
    const rlim_t size = 1 << 20;
    if (argc > 1) {
        NEED(soft_limit() == size);
        fill_stack((void *)(uintptr_t)size);
        return 0;
    }
    try_threads();
    struct rlimit limit;
    NEED(getrlimit(RLIMIT_STACK, &limit) == 0);
    limit.rlim_cur = size;
    NEED(setrlimit(RLIMIT_STACK, &limit) == 0 && soft_limit() == size);
    fill_stack((void *)(uintptr_t)size);
    execl("/proc/self/exe", argv[0], "again", NULL);
    return 2;
}
