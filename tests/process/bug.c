/* Hands undefined bytes to the kernel, through write() or, given an argument, a bare syscall. */
#include "../cases/process/process.h"

int main(int count, char **words)
{
    (void)words;
    if (count > 1)
        trapped_bug();
    else
        NEED(write(scratch(), fresh(64), 64) == 64);
    return 0;
}
