// Each handler runs on the stack that it asked for, wherever its signal finds the thread.
// expect: clean
// stock: yes
// libs: -pthread
#include "process.h"

#include <sys/time.h>

enum {
    SIGNALS = 300,
    NEARBY = 1 << 16,
};

static char alternate[1 << 16];
static char *volatile ordinary;
static volatile int count, misplaced, overwritten;
static int fd;

static int is_on_alternate(const volatile void *address)
{
    return (uintptr_t)address - (uintptr_t)alternate < sizeof alternate;
}

static void on_ordinary(int number)
{
    volatile char here = 0;
    misplaced += (uintptr_t)ordinary - (uintptr_t)&here > NEARBY;
    count += write(fd, "x", 1) == 1 && number;
}

static void on_alternate(int number)
{
    volatile char here = 0;
    misplaced += !is_on_alternate(&here);
    count += write(fd, "x", 1) == 1 && number;
}

static void keep_calling(void)
{
    const struct itimerval often = {{0, 700}, {0, 700}};
    NEED(setitimer(ITIMER_REAL, &often, NULL) == 0);
    for (count = 0; count < SIGNALS; trapped_call())
        NEED(pwrite(fd, alternate, 4096, 0) == 4096 && getpgid(0) > 0);
    NEED(setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL) == 0);
}

/* A signal that comes while this handler's call is checked must not land on its frame. */
static void busy_on_alternate(int number)
{
    volatile char mine[256];
    for (size_t i = 0; i < sizeof mine; i++)
        mine[i] = (char)number;
    change_mask(SIG_UNBLOCK, SIGALRM);
    keep_calling();
    for (size_t i = 0; i < sizeof mine; i++)
        overwritten += mine[i] != number;
}

int main(void)
{
    ordinary = __builtin_frame_address(0);
    fd = scratch();
    stack_t before;
    NEED(sigaltstack(&(stack_t){.ss_sp = alternate, .ss_size = sizeof alternate}, &before) == 0);
    NEED(before.ss_flags == SS_DISABLE);

    /* As Go and Python set things up. */
    handle(SIGURG, on_alternate, SA_ONSTACK);
    NEED(system("exit 3") == 3 << 8);

    handle(SIGALRM, on_ordinary, SA_RESTART);
    keep_calling();
    handle(SIGSYS, on_alternate, SA_ONSTACK);
    NEED(raise(SIGSYS) == 0);
    handle(SIGALRM, on_alternate, SA_ONSTACK | SA_RESTART);
    keep_calling();
    handle(SIGUSR1, busy_on_alternate, SA_ONSTACK);
    NEED(raise(SIGUSR1) == 0);
    NEED(!misplaced && !overwritten);
    return 0;
}
