// A signal restarts or interrupts a call, or jumps out of it, by either way in.
// expect: clean
// stock: yes
// options: --trap-syscalls=yes
#include "process.h"

#include <setjmp.h>
#include <sys/time.h>

static int ends[2];
static sigjmp_buf escape;
static volatile int ticks;

static void feed_later(int number)
{
    if (number == SIGALRM && ++ticks == 3)
        NEED(write(ends[1], "x", 1) == 1);
}

static void do_nothing(int number)
{
    (void)number;
}

static void jump_out(int number)
{
    siglongjmp(escape, number);
}

static long read_byte(int is_bare)
{
    char byte;
    if (is_bare)
        return bare_syscall(SYS_read, ends[0], (long)&byte, 1);
    return read(ends[0], &byte, 1) < 0 ? -errno : 1;
}

int main(void)
{
    NEED(pipe(ends) == 0);
    for (volatile int is_bare = 0; is_bare < 2; is_bare++) {
        ticks = 0;
        handle(SIGALRM, feed_later, SA_RESTART);
        ualarm(5000, 5000);
        NEED(read_byte(is_bare) == 1 && ticks >= 3);
        handle(SIGALRM, do_nothing, 0);
        NEED(read_byte(is_bare) == -EINTR);
        if (sigsetjmp(escape, 1) == 0) {
            ualarm(0, 0);
            handle(SIGALRM, jump_out, 0);
            ualarm(5000, 0);
            NEED(read_byte(is_bare) == 2);
        }
        signal(SIGALRM, SIG_IGN);
    }
    return 0;
}
