/* usage: micro WORKLOAD COUNT
 * Loops that each load one part of a checker. Each prints a sum that depends on all its work. */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MEBIBYTE (1 << 20)
#define LIVE_BLOCKS 50000
#define CROWD 200

static int null_device;

static long must(long result)
{
    if (result < 0)
        err(1, "a call failed");
    return result;
}

static void *filled_block(size_t size, int value)
{
    void *block = malloc(size);
    if (!block)
        err(1, "malloc");
    return memset(block, value, size);
}

static long library_calls(long count)
{
    int pair[2];
    must(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
    long sum = 0;
    for (long i = 0; i < count; i++) {
        long received;
        int waiting;
        struct iovec vector = {&i, sizeof i};
        struct msghdr message = {.msg_iov = &vector, .msg_iovlen = 1};
        sum += must(write(null_device, &i, sizeof i));
        must(sendmsg(pair[0], &message, 0));
        must(ioctl(pair[1], FIONREAD, &waiting));
        must(read(pair[1], &received, waiting));
        sum += received;
    }
    return sum;
}

/* eventfd_write is only a write of 8 bytes, like the bare one below. */
static long syscalls_inside_libc(long count)
{
    for (long i = 0; i < count; i++)
        must(eventfd_write(null_device, i));
    return count;
}

static long bare_syscalls(long count)
{
    long sum = 0;
#ifdef __x86_64__
    for (long i = 0; i < count; i++) {
        long result = SYS_write;
        __asm__ volatile("syscall"
                         : "+a"(result)
                         : "D"((long)null_device), "S"(&i), "d"(sizeof i)
                         : "rcx", "r11", "memory");
        sum += must(result);
    }
#endif
    return sum;
}

/* The kernel ignores what goes to the null device, so the time is all the checker's. */
static long check_buffer(long count)
{
    char *buffer = filled_block(MEBIBYTE, 1);
    long sum = 0;
    for (long i = 0; i < count; i++)
        sum += must(write(null_device, buffer, MEBIBYTE)) / MEBIBYTE;
    free(buffer);
    return sum;
}

static long copy_buffer(long count)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    char *from = filled_block(MEBIBYTE, 1), *to = filled_block(MEBIBYTE, 0);
    long sum = 0;
    for (long i = 0; i < count; i++)
        sum += *(char *)copy(to, from, MEBIBYTE);
    free(from);
    free(to);
    return sum;
}

/* Replaces random blocks of a live set: mostly small ones, a few of some kilobytes. */
static long churn(long count, int fd, long write_every)
{
    unsigned char **blocks = filled_block(LIVE_BLOCKS * sizeof *blocks, 0);
    unsigned random = 1;
    long sum = 0;
    for (long i = 0; i < count; i++) {
        random = random * 1664525 + 1013904223;
        unsigned char **slot = &blocks[(random >> 8) % LIVE_BLOCKS];
        size_t size = 16 + (random >> 20) % (i % 64 ? 112 : 4080);
        if (*slot)
            sum += (*slot)[15];
        free(*slot);
        *slot = filled_block(size, (int)(i % 8));
        if (write_every && i % write_every == 0)
            must(write(fd, *slot, size));
    }
    for (size_t i = 0; i < LIVE_BLOCKS; i++)
        free(blocks[i]);
    free(blocks);
    return sum;
}

static long allocate(long count)
{
    return churn(count, -1, 0);
}

/* Threads that share a descriptor queue for its reference count in the kernel, natively too. */
static void *allocate_and_write(void *count)
{
    return (void *)churn((long)count, must(open("/dev/null", O_WRONLY)), 4);
}

static long run_threads(void *(*work)(void *), long count, int thread_count)
{
    pthread_t threads[CROWD];
    long sum = 0;
    for (int i = 0; i < thread_count; i++)
        must(-pthread_create(&threads[i], NULL, work, (void *)count));
    for (int i = 0; i < thread_count; i++) {
        void *part;
        must(-pthread_join(threads[i], &part));
        sum += (long)part;
    }
    return sum / thread_count;
}

static long one_thread(long count)
{
    return run_threads(allocate_and_write, count, 1);
}

static long two_threads(long count)
{
    return run_threads(allocate_and_write, count, 2);
}

static pthread_barrier_t all_alive;

/* Its 200th block has 40 KB. */
static void *use_growing_blocks(void *count)
{
    long sum = 0;
    pthread_barrier_wait(&all_alive);
    for (long i = 0; i < (long)count; i++) {
        size_t size = 1 + i * i;
        void *block = filled_block(size, 1);
        sum += must(write(null_device, block, size));
        free(block);
    }
    pthread_barrier_wait(&all_alive);
    return (void *)sum;
}

static long crowd(long count)
{
    pthread_barrier_init(&all_alive, NULL, CROWD);
    return run_threads(use_growing_blocks, count, CROWD);
}

static const struct {
    const char *name;
    long (*run)(long count);
} workloads[] = {
    {"calls", library_calls}, {"bare", bare_syscalls}, {"buffer", check_buffer},
    {"memcpy", copy_buffer},  {"alloc", allocate},     {"one-thread", one_thread},
    {"threads", two_threads}, {"crowd", crowd},        {"inside", syscalls_inside_libc},
};

int main(int count, char **words)
{
    null_device = must(open("/dev/null", O_WRONLY));
    for (size_t i = 0; count == 3 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(words[1], workloads[i].name) == 0) {
            printf("%ld\n", workloads[i].run(atol(words[2])));
            return 0;
        }
    }
    errx(2, "usage: micro WORKLOAD COUNT");
}
