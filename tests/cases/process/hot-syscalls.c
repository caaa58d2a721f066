// A bare syscall that runs often is diverted. It is still checked, and behaves as it did.
// expect: not wrong count
// expect: Syscall param write(buf) points to uninitialised byte(s)
// expect: 2 errors from 1 contexts
// stock: yes
// needs: x86_64
// libs: -pthread
#include "../tries.h"
#include "process.h"

#include <sched.h>

enum {
    ROUNDS = 2000,
    THREADS = 4,
};

/* The constant's move has room for a jump in one of its two places, wherever cache lines end. */
#define SYSCALL "mov $1, %%r11d; mov $2, %%r11d; syscall\n"

static __attribute__((noinline)) long any_call(long number, long a, long b, long c)
{
    __asm__ volatile(SYSCALL : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
}

static int null_device;
static char long_text[5000], marks[64], seen[64];

/* Each takes turns with both values of each flag. */
static __attribute__((noinline)) void keep_flags(unsigned char addend)
{
    long number = SYS_write, red_zone;
    char carry, overflow, zero;
    __asm__ volatile("sub $256, %%rsp; movq $77, -128(%%rsp)\n"
                     "add %%cl, %%cl\n" SYSCALL "setc %[carry]; seto %[overflow]; setz %[zero]\n"
                     "mov -128(%%rsp), %[red_zone]; add $256, %%rsp"
                     : "+a"(number), "+c"((long){addend}), [carry] "=r"(carry),
                       [overflow] "=r"(overflow), [zero] "=r"(zero), [red_zone] "=r"(red_zone)
                     : "D"((long)null_device), "S"(marks), "d"(1L)
                     : "r11", "cc", "memory");
    int is_set = addend == 0x80;
    NEED(number == 1 && carry == is_set && overflow == is_set && zero == is_set && red_zone == 77);
}

/* A path is measured by libc, and a long buffer is searched with wide vectors. */
#define KEEP(name, feature, move, vector, size)                                         \
    static __attribute__((noinline)) void name(long number, long a, long b, long c)     \
    {                                                                                   \
        if (!__builtin_cpu_supports(feature))                                           \
            return;                                                                     \
        memset(seen, 0, sizeof seen);                                                   \
        __asm__ volatile("vzeroupper;" move " (%[marks]), %%" vector "\n" SYSCALL move  \
                         " %%" vector ", (%[seen]); vzeroupper"                         \
                         : "+a"(number)                                                 \
                         : "D"(a), "S"(b), "d"(c), [marks] "r"(marks), [seen] "r"(seen) \
                         : "rcx", "r11", "xmm0", "memory");                             \
        NEED(memcmp(seen, marks, size) == 0);                                           \
    }

KEEP(keep_upper_half, "avx", "vmovdqu", "ymm0", 32)
KEEP(keep_high_register, "avx512bw", "vmovdqu64", "zmm16", 64)
KEEP(keep_mask, "avx512bw", "kmovq", "k0", 8)

static void *keep_registers(void *unused)
{
    void (*const keepers[])(long, long, long, long) = {keep_upper_half, keep_high_register,
                                                       keep_mask};
    for (int i = 0; i < ROUNDS; i++) {
        keep_flags(i % 2 ? 0x80 : 1);
        keepers[i % 3](SYS_write, null_device, (long)long_text, sizeof long_text);
        keepers[i % 3](SYS_access, (long)long_text, F_OK, 0);
    }
    return unused;
}

static void *call_often(void *unused)
{
    for (int i = 0; i < ROUNDS; i++)
        NEED(any_call(SYS_write, null_device, (long)marks, 8) == 8);
    return unused;
}

static void run_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_create(&threads[i], NULL, call_often, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        NEED(pthread_join(threads[i], NULL) == 0);
}

static void fork_at_hot_site(void)
{
    long child = any_call(SYS_fork, 0, 0, 0);
    if (child == 0)
        any_call(SYS_exit_group, any_call(SYS_getppid, 0, 0, 0) == getppid() ? 7 : 1, 0, 0);
    NEED(status_of((pid_t)child) == 7);
}

/* This function's site is made hot first, and then run by a thread that has no storage. */
static __attribute__((naked, noinline)) int ask_for_parent(void *unused)
{
    __asm__("nop; mov $110, %eax; mov $110, %eax; syscall; xor %eax, %eax; ret");
}

static void call_without_storage(void)
{
    static char stack[16384];
    for (int i = 0; i < ROUNDS; i++)
        ask_for_parent(NULL);
    int flags = CLONE_VM | CLONE_SETTLS | SIGCHLD;
    NEED(status_of(clone(ask_for_parent, stack + sizeof stack, flags, NULL, NULL, NULL)) == 0);
}

int main(void)
{
    NEED((null_device = open("/dev/null", O_WRONLY)) >= 0);
    memset(long_text, 'x', sizeof long_text - 1);
    memset(marks, 'm', sizeof marks);
    keep_registers(NULL);
    for (volatile int is_hot = 0; is_hot < 2; is_hot++) {
        REPORTED(any_call(SYS_write, null_device, (long)fresh(64), 64));
        run_threads();
    }
    fork_at_hot_site();
    call_without_storage();
    return 0;
}
