/* The generated wrappers and their host, over a recording backend. Each test has its own process.
 */
#include "unit.h"
#include "wrapper-backend.h"
#include "wrappers/engine/host.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define WILD 0x10000
#define QUERY _IOWR('q', 1, struct query)
#define LISTS _IOW('q', 2, struct query)

struct link {
    uint64_t next;
    uint32_t name;
};

struct query {
    uint32_t count, handle;
    uint64_t ids, links, counts, values;
};

extern const struct defcheck_module defcheck_module;
static int ends[2];
static int device;

static void set_up(void)
{
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends), 0);
    device = open("/dev/null", O_RDWR);
    ck_assert_ptr_null(dc_add_module(&defcheck_module));
}

static long answer_query(const struct dc_syscall *syscall, void *context)
{
    (void)context;
    struct query *query = (struct query *)syscall->registers[2];
    query->count = 3;
    query->handle = 7;
    return 0;
}

static long succeed(const struct dc_syscall *syscall, void *context)
{
    (void)syscall;
    (void)context;
    return 0;
}

START_TEST(a_result_is_spread_over_a_vector)
{
    struct iovec parts[] = {{undefined(4), 4}, {NULL, 0}, {undefined(4), 4}, {undefined(4), 4}};
    ck_assert_int_eq(write(ends[0], "123456", 6), 6);
    ck_assert_int_eq(CALL(SYS_readv, ends[1], parts, 4), 6);
    ck_assert_uint_eq(count_defined(parts[0].iov_base, 4), 4);
    ck_assert_uint_eq(count_defined(parts[2].iov_base, 4), 2);
    ck_assert_uint_eq(count_defined(parts[3].iov_base, 4), 0);
    ck_assert_str_eq(events, "");
}

START_TEST(a_loop_reports_its_first_bad_element)
{
    struct iovec parts[] = {{"ok", 2}, {undefined(4), 4}, {undefined(4), 4}};
    CALL(SYS_sendmsg, ends[0], (&(struct msghdr){.msg_iov = parts, .msg_iovlen = 3}));
    ck_assert_str_eq(events, "sendmsg(msg).msg_iov[1].iov_base undefined\n");
}

START_TEST(a_failed_call_defines_nothing)
{
    char *buffer = undefined(8);
    ck_assert_int_eq(CALL(SYS_recvfrom, ends[0], buffer, 8, MSG_DONTWAIT), -EAGAIN);
    ck_assert_uint_eq(count_defined(buffer, 8), 0);
}

START_TEST(a_cut_address_is_defined_to_the_old_length)
{
    char *address = undefined(16);
    socklen_t size = 6;
    ck_assert_int_eq(CALL(SYS_getsockname, socket(AF_INET, SOCK_DGRAM, 0), address, &size), 0);
    ck_assert_uint_eq(size, 16);
    ck_assert_uint_eq(count_defined(address, 16), 6);
}

START_TEST(many_messages_keep_their_own_lengths)
{
    enum {
        COUNT = 5000,
        SENT = 3
    };
    static struct mmsghdr messages[COUNT];
    ck_assert_int_eq(bind(ends[0], &(struct sockaddr){.sa_family = AF_UNIX}, 2), 0);
    for (size_t i = 0; i < COUNT; i++)
        messages[i].msg_hdr = (struct msghdr){.msg_name = undefined(16), .msg_namelen = 2 + i % 4};
    for (int i = 0; i < SENT; i++)
        ck_assert_int_eq(write(ends[0], "", 0), 0);
    ck_assert_int_eq(CALL(SYS_recvmmsg, ends[1], messages, COUNT, MSG_DONTWAIT), SENT);
    for (size_t i = 0; i <= SENT; i++)
        ck_assert_uint_eq(count_defined(messages[i].msg_hdr.msg_name, 16), i < SENT ? 2 + i : 0);
}

START_TEST(a_received_control_message_is_defined_without_its_padding)
{
    ck_assert_int_eq(setsockopt(ends[1], SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int)), 0);
    ck_assert_int_eq(write(ends[0], "", 0), 0);
    struct msghdr message = {.msg_control = undefined(64), .msg_controllen = 64};
    ck_assert_int_eq(CALL(SYS_recvmsg, ends[1], &message), 0);
    ck_assert_uint_eq(count_defined(message.msg_control, 64), CMSG_LEN(sizeof(struct ucred)));
}

START_TEST(null_is_never_blamed)
{
    ck_assert_int_eq(CALL(SYS_getitimer, 99, NULL), -EINVAL);
    ck_assert_int_eq(CALL(SYS_write, ends[0], NULL, 4), -EFAULT);
    ck_assert_str_eq(events, "");
}

START_TEST(a_wild_struct_is_one_error)
{
    ck_assert_int_eq(CALL(SYS_sendmsg, ends[0], WILD), -EFAULT);
    ck_assert_int_eq(CALL(SYS_open, WILD), -EFAULT);
    ck_assert_str_eq(events, "sendmsg(msg).msg_name unaddressable\nopen(pathname) unaddressable\n");
}

START_TEST(only_the_used_bits_of_a_register_count)
{
    struct dc_syscall call = {SYS_lseek, {device}, {~0UL << 31 << 1, 1}, 0};
    char expected[80];
    (void)snprintf(expected, sizeof expected,
                   "lseek(offset) register 1 size %zu; fd %d is /dev/null\n", sizeof(long), device);
    dc_wrap_syscall(&call, call_kernel, NULL);
    ck_assert_str_eq(events, expected);
}

START_TEST(count_then_fill_takes_the_smaller_count)
{
    uint32_t *ids = undefined(32);
    struct query query = {.count = _i, .ids = (uintptr_t)ids};
    SIMULATE(answer_query, SYS_ioctl, device, QUERY, &query);
    ck_assert_uint_eq(count_defined(ids, 32), dc_min(_i, 3) * 4);
    ck_assert_str_eq(events, "created thing 7 size 3\n");
}

START_TEST(a_shorter_struct_hides_its_later_fields)
{
    struct query query = {.count = 1, .ids = WILD};
    SIMULATE(answer_query, SYS_ioctl, device, _IOWR('q', 1, uint64_t), &query);
    ck_assert_str_eq(events, "created thing 7 size 3\n");
}

START_TEST(a_cycle_of_links_ends)
{
    struct link *second = undefined(sizeof *second);
    struct link first = {(uintptr_t)second, 1};
    second->next = (uintptr_t)&first;
    dc_backend_mark((uintptr_t)&second->next, sizeof second->next);
    SIMULATE(succeed, SYS_ioctl, device, LISTS, &(struct query){.links = (uintptr_t)&first});
    ck_assert_str_eq(events, "ioctl(LISTS).links[1].name undefined\n");
}

START_TEST(a_length_is_summed)
{
    uint32_t counts[] = {2, _i};
    uint32_t *values = undefined(16);
    dc_backend_mark((uintptr_t)values, 12);
    struct query query = {.count = 2, .counts = (uintptr_t)counts, .values = (uintptr_t)values};
    SIMULATE(succeed, SYS_ioctl, device, LISTS, &query);
    ck_assert_str_eq(events, _i > 1 ? "ioctl(LISTS).values undefined\n" : "");
}

/* Lengths are small, huge or negative, and the chain ends at a page that cannot be read. */
START_TEST(any_control_chain_is_walked_within_its_buffer)
{
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(pages + 4096, 4096, PROT_NONE), 0);
    unsigned seed = 1;
    for (int round = 0; round < 500; round++) {
        size_t words = 1 + rand_r(&seed) % 32;
        long *control = (long *)(pages + 4096) - words;
        for (size_t i = 0; i < words; i++)
            control[i] =
                (long)((unsigned long)(rand_r(&seed) % 48 - 4) << (rand_r(&seed) % 8 ? 0 : 26));
        struct msghdr message = {.msg_control = control, .msg_controllen = words * sizeof(long)};
        SIMULATE(succeed, SYS_sendmsg, ends[0], &message);
    }
    ck_assert_str_eq(events, "");
}

START_TEST(a_class_follows_the_descriptor)
{
    struct link *padded = undefined(sizeof *padded);
    padded->name = QUERY;
    dc_backend_mark((uintptr_t)padded, offsetof(struct link, name) + sizeof padded->name);

    int fd = dup(device);
    CALL(SYS_write, fd, padded, sizeof *padded);
    ck_assert_str_eq(events, "");
    dup2(ends[0], fd); /* unseen, like a close inside libc */
    CALL(SYS_write, fd, padded, sizeof *padded);
    ck_assert_str_eq(events, "write(buf) undefined\n");
    CALL(SYS_close, fd);
    ck_assert_int_eq(dup(device), fd);
    events[0] = '\0';
    CALL(SYS_write, fd, padded, sizeof *padded);
    ck_assert_str_eq(events, "");
}

START_TEST(what_has_no_spec_warns_once)
{
    char *argument = undefined(16);
    dup2(device, 40);
    for (int i = 0; i < 2; i++) {
        CALL(9999, 0);
        SIMULATE(succeed, SYS_ioctl, 40, _IOWR(0xee, 1, uint64_t), argument);
        SIMULATE(succeed, SYS_ioctl, 40, _IOWR(0xee, 1, uint64_t), WILD);
        CALL(SYS_write, 40, &(struct link){.name = 5}, sizeof(struct link));
    }
    ck_assert_uint_eq(count_defined(argument, 16), 8);
    ck_assert_str_eq(events, "unhandled syscall 9999\n"
                             "unhandled ioctl 0xc008ee01; fd 40 is /dev/null\n"
                             "unhandled write command 0x5; fd 40 is /dev/null\n");
}

START_TEST(a_foreign_module_is_refused)
{
    struct defcheck_module later = {DEFCHECK_WRAPPER_VERSION + 1, DEFCHECK_ABI, NULL, NULL};
    struct defcheck_module other = {DEFCHECK_WRAPPER_VERSION, "mips-linux-gnu", NULL, NULL};
    ck_assert_ptr_nonnull(strstr(dc_add_module(&later), "later version"));
    ck_assert_ptr_nonnull(strstr(dc_add_module(&other), "another ABI"));
}

Suite *unit_suite(void)
{
    Suite *suite = suite_create("wrappers");
    TCase *tests = tcase_create("host");
    tcase_set_timeout(tests, 60);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_result_is_spread_over_a_vector);
    tcase_add_test(tests, a_loop_reports_its_first_bad_element);
    tcase_add_test(tests, a_failed_call_defines_nothing);
    tcase_add_test(tests, a_cut_address_is_defined_to_the_old_length);
    tcase_add_test(tests, many_messages_keep_their_own_lengths);
    tcase_add_test(tests, a_received_control_message_is_defined_without_its_padding);
    tcase_add_test(tests, null_is_never_blamed);
    tcase_add_test(tests, a_wild_struct_is_one_error);
    tcase_add_test(tests, only_the_used_bits_of_a_register_count);
    tcase_add_loop_test(tests, count_then_fill_takes_the_smaller_count, 0, 6);
    tcase_add_test(tests, a_shorter_struct_hides_its_later_fields);
    tcase_add_test(tests, a_cycle_of_links_ends);
    tcase_add_loop_test(tests, a_length_is_summed, 0, 3);
    tcase_add_test(tests, any_control_chain_is_walked_within_its_buffer);
    tcase_add_test(tests, a_class_follows_the_descriptor);
    tcase_add_test(tests, what_has_no_spec_warns_once);
    tcase_add_test(tests, a_foreign_module_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
