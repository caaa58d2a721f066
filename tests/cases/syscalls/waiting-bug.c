// Unset events, an unset interval and an unset port.
// expect: Syscall param poll(fds)[0].events points to uninitialised
// expect: Syscall param timerfd_settime(new_value).it_interval.tv_sec points to uninitialised
// expect: Syscall param connect(addr).sin_port points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <poll.h>

int main(void)
{
    struct pollfd *polled = FRESH(struct pollfd);
    polled->fd = scratch();
    poll(polled, 1, 0);
    struct itimerspec *setting = FRESH(struct itimerspec);
    setting->it_value = (struct timespec){0};
    syscall(SYS_timerfd_settime, -1, 0, setting, NULL);
    struct sockaddr_in address = loopback();
    UNSET(address.sin_port);
    NEED(connect(-1, (struct sockaddr *)&address, sizeof address) < 0);
    return 0;
}
