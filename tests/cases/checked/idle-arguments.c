// An unset argument that nothing depends on neither hides nor taints the one beside it.
// expect: in_branch
// expect: in_store
// expect: in_result
// expect: in_loop
// expect: in_high_half
// expect: not beside_defined
// expect: from 5 contexts
#include "case.h"

#define PATH __attribute__((noinline))

static int stored;

PATH void beside_defined(int idle, int value)
{
    (void)idle;
    if (value > 0)
        sink++;
}

PATH void in_branch(int idle, int value)
{
    (void)idle;
    if (value > 0)
        sink++;
}

PATH void store(int value, int idle)
{
    (void)idle;
    stored = value;
}

PATH void in_store(int value, int idle)
{
    store(value, idle);
    if (*(volatile int *)&stored == 3)
        sink++;
}

PATH int second(int idle, int value)
{
    (void)idle;
    return value + 1;
}

PATH void in_result(int idle, int value)
{
    if (second(idle, value) == 3)
        sink++;
}

PATH void in_loop(int idle, int value)
{
    (void)idle;
    for (volatile int turn = 0; turn < 3; turn++)
        value = value * 3 + sink;
    if (value == 7)
        sink++;
}

PATH void in_high_half(int idle, uint64_t value)
{
    (void)idle;
    if (value >> 32 == 9)
        sink++;
}

int main(void)
{
    // Through pointers, so that the optimiser cannot drop the idle arguments.
    static void (*volatile const paths[])(int, int) = {in_branch, in_store, in_result, in_loop};
    static void (*volatile const clean)(int, int) = beside_defined;
    static void (*volatile const wide)(int, uint64_t) = in_high_half;
    int *unset = fresh(sizeof *unset);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        paths[i](*unset, *unset);
        clean(*unset, 1);
    }
    wide(*unset, (uint64_t)(unsigned)*unset << 32);
    free(unset);
    return 0;
}
