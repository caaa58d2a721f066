# Waiting for descriptors, sleeping and timers, with the ABI's own time_t.
define _GNU_SOURCE
include <poll.h>
include <sys/epoll.h>
include <sys/select.h>
include <sys/time.h>
include <sys/timerfd.h>
include <time.h>
include <unistd.h>
import "../fs/poll.spec"
import "common.spec"

libc poll(fds, count, timeout) = poll(fds, count, timeout) cancellable
libc epoll_create(count) = epoll_create(count)
libc epoll_create1(flags) = epoll_create1(flags)
libc epoll_ctl(epfd, op, fd, event) = epoll_ctl(epfd, op, fd, event)
libc epoll_wait(epfd, events, count, timeout) = epoll_wait(epfd, events, count, timeout) cancellable
libc epoll_pwait(epfd, events, count, timeout, mask) =
    epoll_pwait(epfd, events, count, timeout, mask, mask_size) cancellable
if x86_64 {
    libc epoll_pwait2(epfd, events, count, timeout, mask) =
        epoll_pwait2(epfd, events, count, timeout, mask, mask_size) cancellable
}

# libc gives the kernel a copy of these timeouts.
libc ppoll as ppoll(fds -> polled(nfds), ulong nfds, tmo_p -> in struct timespec,
                    sigmask -> in byte[mask_size])
libc select as pselect6(
    int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
    exceptfds -> descriptor_set(nfds), timeout -> inout struct timeval)
libc pselect as pselect6(
    int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
    exceptfds -> descriptor_set(nfds), timeout -> in struct timespec,
    sigmask -> in byte[mask_size])

libc nanosleep(request, left) = clock_nanosleep(CLOCK_REALTIME, 0, request, left) cancellable
libc clock_nanosleep(clock, flags, request, left) =
    clock_nanosleep(clock, flags, request, left) cancellable returns_error unless is_cpu_clock(clock)
libc pause() = pause() cancellable

libc getitimer(which, value) = getitimer(which, value)
libc setitimer(which, value, previous) = setitimer(which, value, previous)
libc timerfd_create(clock, flags) = timerfd_create(clock, flags)
libc timerfd_gettime(fd, value) = timerfd_gettime(fd, value)
libc timerfd_settime(fd, flags, value, previous) = timerfd_settime(fd, flags, value, previous)

# A timer_t is not the kernel's id.
libc timer_gettime as timer_gettime(ulong timerid, curr_value -> out struct itimerspec)
libc timer_settime as timer_settime(ulong timerid, int flags, new_value -> in struct itimerspec,
                                    old_value -> out struct itimerspec)
