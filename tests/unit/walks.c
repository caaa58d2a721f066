/* Seeded properties of the walks over arrays and chains. FUZZ_ROUNDS=N makes a longer run. */
#include "unit.h"
#include "wrapper-backend.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>

#define MAX_PARTS 8
#define PAGE_WORDS (DC_PAGE_SIZE / sizeof(uintptr_t))

static size_t below(size_t limit)
{
    static unsigned short seed[3] = {1, 2, 3};
    return (size_t)nrand48(seed) % limit;
}

static long rounds(void)
{
    const char *wanted = getenv("FUZZ_ROUNDS");
    return wanted ? strtol(wanted, NULL, 10) : 300;
}

static long answer(const struct dc_syscall *syscall, void *context)
{
    (void)context;
    return syscall->registers[5];
}

START_TEST(a_result_defines_exactly_its_share_of_any_vector)
{
    for (int round = 0; round < 1000; round++) {
        struct iovec parts[MAX_PARTS];
        size_t count = below(MAX_PARTS + 1);
        for (size_t i = 0; i < count; i++)
            parts[i] = (struct iovec){undefined(48), below(33)};
        size_t left = below(200);
        SIMULATE(answer, SYS_readv, -1, parts, count, 0, 0, left);
        for (size_t i = 0; i < count; i++) {
            size_t share = dc_min(left, parts[i].iov_len);
            ck_assert_uint_eq(count_defined(parts[i].iov_base, share), share);
            ck_assert_uint_eq(count_defined(parts[i].iov_base, 48), share);
            left -= share;
        }
    }
    ck_assert_str_eq(events, "");
}

START_TEST(any_received_chain_is_defined_only_inside_its_buffer)
{
    for (int round = 0; round < 1000; round++) {
        size_t *words = undefined(256);
        for (size_t i = 0; i < 256 / sizeof *words; i++)
            words[i] = below(8) ? below(64) : -below(64);
        size_t size = below(200);
        struct msghdr message = {.msg_control = words, .msg_controllen = size};
        SIMULATE(answer, SYS_recvmsg, -1, &message);
        ck_assert_uint_eq(count_defined((char *)words + size, 256 - size), 0);
    }
}

/* The page ends at one that faults, and is full of lengths and of pointers into both. */
START_TEST(any_memory_is_walked_to_an_end_and_left_unchanged)
{
    static const long calls[] = {SYS_sendmsg, SYS_recvmsg, SYS_sendmmsg, SYS_recvmmsg, SYS_writev};
    uintptr_t *page =
        mmap(NULL, 2 * DC_PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(page + PAGE_WORDS, DC_PAGE_SIZE, PROT_NONE), 0);
    uintptr_t before[PAGE_WORDS];
    long reported = 0;
    for (long round = rounds(); round > 0; round--) {
        for (size_t i = 0; i < PAGE_WORDS; i++) {
            uintptr_t kinds[] = {0, below(64), -below(64), (uintptr_t)page + below(4200)};
            page[i] = before[i] = kinds[below(DC_COUNT(kinds))];
        }
        *events = '\0';
        SIMULATE(answer, calls[below(DC_COUNT(calls))], -1, page + below(PAGE_WORDS), below(20), 0,
                 0, below(20));
        ck_assert_int_eq(memcmp(page, before, sizeof before), 0);
        reported += *events != '\0';
    }
    ck_assert_int_gt(reported, 0);
}

Suite *unit_suite(void)
{
    TCase *tests = tcase_create("properties");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, a_result_defines_exactly_its_share_of_any_vector);
    tcase_add_test(tests, any_received_chain_is_defined_only_inside_its_buffer);
    tcase_add_test(tests, any_memory_is_walked_to_an_end_and_left_unchanged);
    Suite *suite = suite_create("walks");
    suite_add_tcase(suite, tests);
    return suite;
}
