// A child of a bare clone has thread-local storage that is not libc's, or none, and calls libc.
// expect: not wrong count
// expect: 1 errors from 1 contexts
// stock: only
// libs: -Wl,-z,now
// needs: kernel
#include "../tries.h"
#include "process.h"

#include <sched.h>

static volatile int signals_seen;

__attribute__((no_stack_protector)) static void count_signal(int number)
{
    signals_seen += number == SIGUSR1;
}

__attribute__((no_stack_protector)) static int make_calls(void *parent)
{
    int worked = getppid() == (intptr_t)parent && syscall(SYS_getppid) == (intptr_t)parent &&
                 chdir("/") == 0 && kill(getpid(), SIGUSR1) == 0;
    _exit(worked ? 7 : 1);
}

static void run_child(int flags, void *storage)
{
    static _Alignas(16) char stack[1 << 16];
    void *self = (void *)(intptr_t)getpid();
    flags |= CLONE_SETTLS | SIGCHLD;
    NEED(status_of(clone(make_calls, stack + sizeof stack, flags, self, NULL, storage)) == 7);
}

int main(void)
{
    handle(SIGUSR1, count_signal, 0);
    static _Alignas(64) char zeros[1 << 14], untouched[sizeof zeros];
    run_child(CLONE_VM | CLONE_VFORK, zeros + sizeof zeros / 2);
    NEED(memcmp(zeros, untouched, sizeof zeros) == 0);
    run_child(0, NULL);
    run_child(CLONE_VM, NULL);
    NEED(signals_seen == 2);
    REPORTED(sink = write(scratch(), fresh(64), 64));
    return 0;
}
