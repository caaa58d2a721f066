// Coroutines on heap stacks, and jumps out of frames with unset locals, leave nothing stale behind.
// expect: clean
// stock: yes
#include "case.h"

#include <setjmp.h>
#include <ucontext.h>

static ucontext_t scheduler, tasks[2];
static sigjmp_buf escape;

static void describe(int fd)
{
    char text[200];
    struct tm date;
    size_t length = strftime(text, sizeof text, "%c", gmtime_r(&(time_t){86400}, &date));
    length += snprintf(text + length, sizeof text - length, " %d %f", date.tm_year, 1.5);
    NEED(write(fd, text, length) > 0);
}

static void task(int index, int fd)
{
    for (int round = 0; round < 3; round++) {
        describe(fd);
        NEED(swapcontext(&tasks[index], &scheduler) == 0);
    }
}

static __attribute__((noinline)) void dive(int depth)
{
    char unset[300];
    __asm__ volatile("" : : "r"(unset) : "memory");
    if (!depth)
        siglongjmp(escape, 1);
    dive(depth - 1);
    sink++;
}

int main(void)
{
    int fd = scratch();
    for (int i = 0; i < 2; i++) {
        NEED(getcontext(&tasks[i]) == 0);
        tasks[i].uc_stack = (stack_t){.ss_sp = fresh(65536), .ss_size = 65536};
        tasks[i].uc_link = &scheduler;
        makecontext(&tasks[i], (void (*)(void))task, 2, i, fd);
    }
    for (int turn = 0; turn < 8; turn++)
        NEED(swapcontext(&scheduler, &tasks[turn % 2]) == 0);
    if (!sigsetjmp(escape, 1))
        dive(20);
    describe(fd);
}
