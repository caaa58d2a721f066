// A large block is unset each time it is handed out, whether or not it kept its pages when freed.
// expect: 12 errors from 2 contexts
// expect: inside a block of size 300000 free'd
// stock: yes
#include "case.h"

enum {
    SIZE = 300000
};

int main(void)
{
    int fd = scratch();
    for (volatile int round = 0; round < 6; round++) {
        char *volatile block = fresh(SIZE);
        NEED(write(fd, block + SIZE / 2, 64) == 64);
        memset(block, 1, SIZE);
        NEED(write(fd, block + SIZE / 2, 64) == 64);
        free(block);
        NEED(write(fd, block + SIZE / 2, 64) == 64); /* NOLINT(clang-analyzer-unix.Malloc) */

        block = calloc(1, SIZE);
        NEED(block && !block[SIZE / 2] && write(fd, block + SIZE / 2, 64) == 64);
        free(block);
    }
    return 0;
}
