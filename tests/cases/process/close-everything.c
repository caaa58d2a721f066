// Reports still arrive after the program has closed and replaced every descriptor.
// expect: Syscall param write(buf)
// expect: Syscall param pwrite64(buf)
// expect: ERROR SUMMARY: 2 errors
// stock: yes
#include "process.h"

int main(void)
{
    NEED(write(scratch(), fresh(64), 64) == 64);
    for (int fd = 0; fd < 1024; fd++)
        close(fd);
    closefrom(0);
    NEED(scratch() == 0);
    for (int fd = 990; fd < 1020; fd++)
        NEED(dup2(0, fd) == fd && close(fd) == 0);
    NEED(pwrite(0, fresh(64), 64, 0) == 64);
    return 0;
}
