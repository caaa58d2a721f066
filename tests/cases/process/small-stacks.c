// Coroutines work, even on stacks with no room for a signal frame in a runtime like Go's.
// expect: clean
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
#include "process.h"

#include <ucontext.h>

static ucontext_t scheduler, task;
static volatile long results;

static void take_turns(void)
{
    for (int i = 0; i < 3; i++) {
        results += bare_syscall(SYS_getppid, 0, 0, 0) > 0;
        swapcontext(&task, &scheduler);
    }
}

static void run_task(size_t size)
{
    char *pages = mmap(NULL, size + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages, 4096, PROT_NONE) == 0 && getcontext(&task) == 0);
    task.uc_stack = (stack_t){.ss_sp = pages + 4096, .ss_size = size};
    task.uc_link = &scheduler;
    sigfillset(&task.uc_sigmask);
    makecontext(&task, take_turns, 0);
    results = 0;
    for (int i = 0; i < 4; i++)
        NEED(swapcontext(&scheduler, &task) == 0 && !is_blocked(SIGSYS));
    NEED(results == 3);
}

static void preempt(int number)
{
    (void)number;
}

int main(void)
{
    run_task(1 << 16);

    static char signal_stack[32 << 10];
    NEED(sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL) == 0);
    handle(SIGURG, preempt, SA_ONSTACK);
    run_task(512);
    pid_t child = vfork();
    if (child == 0)
        _exit(3);
    NEED(status_of(child) == 3);
    NEED(bare_syscall(SYS_sigaltstack, (long)&(stack_t){.ss_flags = SS_DISABLE}, 0, 0) == 0);
    return 0;
}
