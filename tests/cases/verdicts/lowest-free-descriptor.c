// A program that opens descriptors up to its limit gets every number, in order, and then its
// report.
// expect: Syscall param write(buf)
// stock: yes
#include "case.h"
#include <sys/resource.h>

int main(void)
{
    closefrom(3);
    NEED(setrlimit(RLIMIT_NOFILE, &(struct rlimit){1024, 4096}) == 0);
    int file = scratch();
    for (int fd = file + 1; fd < 1024; fd++)
        NEED(dup(file) == fd);
    NEED(dup(file) == -1 && errno == EMFILE);
    NEED(write(file, fresh(64), 64) == 64);
    return 0;
}
