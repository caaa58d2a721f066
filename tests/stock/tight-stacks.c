/* Programs whose frames cover memory that they never touch. Prints what differs from native. */
#include "paint.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

#define PAGE 4096
#define NEIGHBOUR (16 * PAGE)
#define COROUTINE_STACK 7000 /* two of them are still a frame that is painted whole */

static volatile int zero;
static ucontext_t caller, coroutine;

/* Natively only the top of its frame is touched. */
static OPAQUE void reach_past_the_guard(void)
{
    volatile char buffer[10 * PAGE];
    buffer[sizeof buffer - 1 - zero] = 1;
}

static void spare_the_guards_neighbour(void)
{
    char *memory = mmap(NULL, NEIGHBOUR + 3 * PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(memory + NEIGHBOUR, PAGE, PROT_NONE);
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = memory + NEIGHBOUR + PAGE, .ss_size = 2 * PAGE};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, reach_past_the_guard, 0);
    swapcontext(&caller, &coroutine);
    for (int i = 0; i < NEIGHBOUR; i++)
        if (memory[i]) {
            puts("the memory beyond the guard page has changed");
            return;
        }
}

/* Coroutines that share the thread's stack: an array steps over the parts that others have. */
static jmp_buf back, resume;
static char *volatile stack_top, *volatile kept_array;

static OPAQUE void start_below_the_others(void (*function)(void))
{
    char here;
    stack_top = (stack_top ? stack_top : &here) - COROUTINE_STACK;
    char gap[&here - stack_top];
    kept_array = gap;
    function();
}

static void first(void)
{
    volatile int kept = 5;
    if (!setjmp(resume))
        longjmp(back, 1);
    if (kept != 5)
        puts("a sleeping coroutine's variable has changed");
    longjmp(back, 1);
}

static void second(void)
{
    longjmp(resume, 1);
}

int main(void)
{
    spare_the_guards_neighbour();
    if (!setjmp(back))
        start_below_the_others(first);
    if (!setjmp(back))
        start_below_the_others(second);
    return 0;
}
