// Calls of every kind fit on a coroutine's tiny stack, and a bare one needs none of it.
// expect: clean
// stock: only
// libs: -Wl,-z,now
#include "process.h"

#include <sys/times.h>
#include <ucontext.h>

static ucontext_t scheduler, task;
static void (*volatile step)(void);
static volatile long results;
static int fd;

static void call_bare(void)
{
    results += bare_syscall(SYS_write, fd, (long)"x", 1) == 1;
}

static void call_stand_in(void)
{
    static struct stat status;
    results += write(fd, "x", 1) == 1 && fstat(fd, &status) == 0;
}

static void call_inside_libc(void)
{
    static struct tms spent;
    results += times(&spent) != -1;
}

static void allocate(void)
{
    free(fresh(100));
    results++;
}

static void take_turns(void)
{
    for (int i = 0; i < 3; i++) {
        step();
        swapcontext(&task, &scheduler);
    }
}

static void run_task(void (*work)(void), size_t size)
{
    char *pages = mmap(NULL, size + 65536, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED && mprotect(pages, 65536, PROT_NONE) == 0 && getcontext(&task) == 0);
    task.uc_stack = (stack_t){.ss_sp = pages + 65536, .ss_size = size};
    task.uc_link = &scheduler;
    sigfillset(&task.uc_sigmask);
    makecontext(&task, take_turns, 0);
    step = work;
    results = 0;
    for (int i = 0; i < 4; i++)
        NEED(swapcontext(&scheduler, &task) == 0 && !is_blocked(SIGSYS));
    NEED(results == 3);
}

static void *run_tasks(void *unused)
{
    run_task(call_bare, 512);
    run_task(call_inside_libc, 512);
    run_task(call_stand_in, 768);
    run_task(allocate, 2048);
    return unused;
}

int main(void)
{
    fd = scratch();
    run_tasks(NULL);
    pthread_t thread;
    NEED(pthread_create(&thread, NULL, run_tasks, NULL) == 0 && pthread_join(thread, NULL) == 0);
    return 0;
}
