#include "runtime/base/base.h"
#include "unit.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

#define THREADS 4
#define ROUNDS 20000

static struct dc_lock lock;
static volatile long counter;

START_TEST(kernel_call_returns_the_error_and_keeps_errno)
{
    errno = EDOM;
    long result = DC_SYSCALL(SYS_close, -1);
    ck_assert_int_eq(errno, EDOM);
    ck_assert_int_eq(result, -EBADF);
    ck_assert(dc_failed(result));
}
END_TEST

START_TEST(allocations_are_aligned_zeroed_and_apart)
{
    static const char zeros[3000];
    for (size_t size = 1; size < sizeof zeros; size++) {
        char *block = dc_allocate_forever(size);
        ck_assert_ptr_nonnull(block);
        ck_assert_uint_eq((uintptr_t)block % 16, 0);
        ck_assert_mem_eq(block, zeros, size);
        memset(block, 0xff, size);
    }
}
END_TEST

static void *count_under_lock(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        dc_lock(&lock);
        counter = counter + 1;
        dc_unlock(&lock);
    }
    return unused;
}

START_TEST(lock_excludes_other_threads)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_under_lock, NULL), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    ck_assert_int_eq(counter, (long)THREADS * ROUNDS);
}
END_TEST

Suite *unit_suite(void)
{
    Suite *suite = suite_create("base");
    TCase *tests = tcase_create("base");
    tcase_add_test(tests, kernel_call_returns_the_error_and_keeps_errno);
    tcase_add_test(tests, allocations_are_aligned_zeroed_and_apart);
    tcase_add_test(tests, lock_excludes_other_threads);
    suite_add_tcase(suite, tests);
    return suite;
}
