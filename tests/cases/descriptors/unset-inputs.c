// Each family names the field that was left unset.
// expect: Syscall param openat(pathname) points to uninitialised
// expect: Syscall param poll(fds)[1].fd points
// expect: Syscall param pselect6(readfds) points
// expect: Syscall param timerfd_settime(new_value).it_interval.tv_sec points
// expect: Syscall param bind(addr).sin_addr.s_addr points
// expect: Syscall param sendmmsg(msgvec)[0].msg_hdr.msg_iov[0].iov_base points
// expect: Syscall param setsockopt(optval).l_linger points
// expect: Syscall param pwrite64(buf) points
// expect: is /memfd:scratch
// stock: yes
#include "case.h"

#include <poll.h>
#include <sys/timerfd.h>

int main(void)
{
    char *path = fresh(16);
    path[15] = '\0';
    (void)!open(path, O_RDONLY);

    int udp = socket(AF_INET, SOCK_DGRAM, 0);
    struct pollfd *polled = fresh(2 * sizeof *polled);
    polled[0].fd = -1;
    poll(polled, 2, 0);
    pselect(64, fresh(sizeof(fd_set)), NULL, NULL, &(struct timespec){0}, NULL);

    struct itimerspec *timer = fresh(sizeof *timer);
    timer->it_value = (struct timespec){.tv_sec = 1};
    timerfd_settime(timerfd_create(CLOCK_MONOTONIC, 0), 0, timer, NULL);

    struct sockaddr_in *address = fresh(sizeof *address);
    address->sin_family = AF_INET;
    address->sin_port = 0;
    NEED(bind(-1, (void *)address, sizeof *address) == -1);

    struct iovec data = {fresh(8), 8};
    sendmmsg(udp, &(struct mmsghdr){.msg_hdr = {.msg_iov = &data, .msg_iovlen = 1}}, 1, 0);

    struct linger *linger = fresh(sizeof *linger);
    linger->l_onoff = 1;
    setsockopt(udp, SOL_SOCKET, SO_LINGER, linger, sizeof *linger);

    (void)!pwrite(scratch(), fresh(8), 8, 1);
    return 0;
}
