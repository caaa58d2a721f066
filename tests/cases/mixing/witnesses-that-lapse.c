// A computed value that looks ordinary is undefined until a library runs; a rare one stays so.
// expect: not wrong count
// expect: ERROR SUMMARY: 5 errors
// libs: -pthread
#include "tries.h"
#include <pthread.h>
#include <stdarg.h>

void store(volatile unsigned *to, unsigned value);
void *store_one_when_told(void *to);
extern volatile int is_told;

#ifdef LIBRARY
void store(volatile unsigned *to, unsigned value)
{
    *to = value;
}

volatile int is_told;

void *store_one_when_told(void *to)
{
    while (!is_told)
        usleep(100);
    store(to, 1);
    return NULL;
}
#else
static volatile unsigned elsewhere;
static _Alignas(8) volatile unsigned pair[2];

#define BRANCH_ON(value) \
    if (value)           \
    sink++

static void ordinary_values(void)
{
    REPORTED(pair[0] = undefined(1); BRANCH_ON(pair[0]));
    SILENT(pair[0] = undefined(1); store(pair, 1); BRANCH_ON(pair[0]));
    SILENT(pair[0] = undefined(0x4141); store(pair, 0x4141); BRANCH_ON(pair[0]));
    SILENT(pair[0] = undefined(~0U); store(pair, ~0U); BRANCH_ON(pair[0]));
}

static void rare_values(void)
{
    REPORTED(pair[0] = undefined(0x414141); store(&elsewhere, 0); BRANCH_ON(pair[0] & 1));
    REPORTED(pair[0] = undefined(0x84); store(&elsewhere, 0); BRANCH_ON(pair[0] & 1));
    /* Its zeros are as ordinary as any. */
    SILENT(pair[0] = undefined(0x84); store(&elsewhere, 0); BRANCH_ON(pair[0] >> 24));
}

static void beside_a_newer_witness(void)
{
    SILENT(pair[0] = undefined(1); store(pair, 1); pair[1] = undefined(1); BRANCH_ON(pair[0]));
}

/* libc can write nothing that it has no pointer to. */
static void across_a_harmless_call(void)
{
    REPORTED(pair[0] = undefined(1); sink = rand(); BRANCH_ON(pair[0]));
}

static void out_of_reach(void)
{
    volatile unsigned local;
    REPORTED(local = undefined(1); store(&elsewhere, 0); BRANCH_ON(local));
}

__attribute__((noinline)) static void take_variadic(int is_used, ...)
{
    va_list list;
    va_start(list, is_used);
    if (is_used)
        BRANCH_ON(va_arg(list, unsigned));
    va_end(list);
}

/* Even checked code stores variadic arguments unseen. */
static void in_variadic_arguments(void)
{
    SILENT(take_variadic(0, undefined(1)); take_variadic(1, 1));
}

static void across_a_wait_for_a_thread(void)
{
    pthread_t thread;
    NEED(pthread_create(&thread, NULL, store_one_when_told, (void *)pair) == 0);
    SILENT(pair[0] = undefined(1); is_told = 1; pthread_join(thread, NULL); BRANCH_ON(pair[0]));
}

int main(void)
{
    ordinary_values();
    rare_values();
    beside_a_newer_witness();
    across_a_harmless_call();
    out_of_reach();
    in_variadic_arguments();
    across_a_wait_for_a_thread();
    return 0;
}
#endif
