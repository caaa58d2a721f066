// Polls, timers and sockets, with only their inputs set.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <poll.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>

int main(void)
{
    int pair[2], set = epoll_create1(0), timer = timerfd_create(CLOCK_MONOTONIC, 0);
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0);
    struct pollfd *polled = FRESH(struct pollfd);
    polled->fd = pair[0];
    polled->events = POLLOUT;
    WRITES(polled->revents, poll(polled, 1, 0) == 1);

    struct epoll_event *event = FRESH(struct epoll_event), *ready = FRESH(struct epoll_event);
    event->events = EPOLLOUT;
    event->data.fd = pair[0];
    NEED(epoll_ctl(set, EPOLL_CTL_ADD, pair[0], event) == 0);
    WRITES(ready->events, epoll_wait(set, ready, 1, 0) == 1);
    struct itimerspec *left = FRESH(struct itimerspec);
    WRITES(*left, syscall(SYS_timerfd_gettime, timer, left) == 0);

    char *bytes = fresh(64);
    FILLS(bytes, 3, send(pair[0], text("abc"), 3, 0) == 3 && recv(pair[1], bytes, 64, 0) == 3);
    socklen_t length = 64;
    FILLS(bytes, 4, getsockopt(pair[0], SOL_SOCKET, SO_TYPE, bytes, &length) == 0);
    return 0;
}
