// Each bad pointer of a call is one error, and a bad range ends where a block begins.
// expect: not wrong count
// expect: (newpath) points to unaddressable
// expect: Bytes 0-1 of 10 are unaddressable
// expect: 2 bytes before a block of size 8
// stock: yes
#include "tries.h"
#include <sys/select.h>

static void *freed(size_t size)
{
    void *volatile block = memset(fresh(size), 0, size);
    free(block);
    return block;
}

int main(void)
{
    EXPECT_ERRORS(2, rename(freed(8), freed(8)));
    EXPECT_ERRORS(3, select(1, freed(128), freed(128), freed(128), &(struct timeval){0}));
    REPORTED(sendmsg(-1, freed(sizeof(struct msghdr)), 0));

    struct iovec *volatile failed = MAP_FAILED;
    REPORTED(NEED(writev(scratch(), failed, 2) == -1));
    REPORTED(NEED(readv(scratch(), failed, 1) == -1));
    REPORTED(sendmsg(-1, &(struct msghdr){.msg_iov = failed, .msg_iovlen = 1}, 0));

    char *neighbour = memset(fresh(8), 1, 8), *block = memset(fresh(8), 1, 8);
    REPORTED(NEED(neighbour); emit(block - 2, 10));
    return 0;
}
