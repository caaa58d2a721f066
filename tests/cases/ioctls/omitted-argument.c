// A caller that omits the third argument does not inherit an earlier call's unset one.
// expect: clean
#include "case.h"

static void ignore(int count, ...)
{
    sink += count;
}

int main(void)
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    long *unset = fresh(sizeof *unset);
    void (*volatile call)(int, ...) = ignore;
    /* Computed, since a register that still held the pattern would be found by its value. */
    call(3, ~*unset, ~*unset, ~*unset);
    ioctl(master, TCFLSH);
    free(unset);
    return 0;
}
