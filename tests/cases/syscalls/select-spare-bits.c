// select() reads no bit from nfds on, even in a byte whose lower bits it does read.
// expect: not wrong count
// expect: ERROR SUMMARY: 2 errors
#include "syscalls.h"
#include "tries.h"
#include <sys/select.h>

static fd_set *cleared_below(int count)
{
    fd_set *set = FRESH(fd_set);
    for (int fd = 0; fd < count; fd++)
        FD_CLR(fd, set);
    return set;
}

static void poll_once(int nfds, fd_set *set)
{
    select(nfds, set, NULL, NULL, &(struct timeval){0});
}

int main(void)
{
    SILENT(poll_once(3, cleared_below(3)));
    SILENT(poll_once(11, cleared_below(11)));
    SILENT(poll_once(8, cleared_below(8)));
    REPORTED(poll_once(3, cleared_below(2)));
    REPORTED(poll_once(11, cleared_below(10)));
    return 0;
}
