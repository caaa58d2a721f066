// What is left open is reported with its stack, and so is a second close.
// options: --track-resources=yes
// expect: Open file descriptor 40: /dev/null
// expect: leave_descriptor
// expect: Still open: mapping, 2 of them, 8,192 bytes
// expect: is already closed
// expect: Previously closed
// expect: not tidy_up
// expect: 3 errors from 3 contexts
// stock: yes
#include "case.h"

__attribute__((noinline)) static void leave_descriptor(void)
{
    int fd = open("/dev/null", O_RDONLY);
    NEED(dup2(fd, 40) == 40 && close(fd) == 0);
    NEED(close(fd) == -1);
}

__attribute__((noinline)) static void tidy_up(void)
{
    int ends[2];
    NEED(pipe(ends) == 0 && close(ends[0]) == 0 && close(ends[1]) == 0);
    NEED(munmap(mmap(NULL, 5000, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 5000) == 0);
}

int main(void)
{
    tidy_up();
    leave_descriptor();
    char *pages = mmap(NULL, 12288, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(munmap(pages + 4096, 4096) == 0);
    return 0;
}
