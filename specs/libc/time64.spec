# What armhf programs call when built with a 64-bit time_t. The headers give the symbols.
define _GNU_SOURCE
define _FILE_OFFSET_BITS "64"
define _TIME_BITS "64"
include <fcntl.h>
include <poll.h>
include <sys/ioctl.h>
include <sys/prctl.h>
include <sys/select.h>
include <sys/socket.h>
include <sys/stat.h>
include <sys/timerfd.h>
include <time.h>
import "../fs/poll.spec"
import "common.spec"

if armhf {
    libc ioctl(fd, request, arg) = ioctl(fd, request, arg)
    libc prctl(option, a, b, c, d) = prctl(option, a, b, c, d)
    libc fcntl(fd, cmd, arg) =
        fcntl64(fd, cmd, arg) cancellable if fcntl_waits(cmd) unless fcntl_differs(cmd)

    # Before Linux 5.1, libc converts the times in control messages and socket options.
    libc sendmsg(fd, message, flags) = sendmsg(fd, message, flags) cancellable
    libc recvmsg(fd, message, flags) = recvmsg(fd, message, flags) cancellable
    libc sendmmsg(fd, messages, count, flags) = sendmmsg(fd, messages, count, flags) cancellable
    libc recvmmsg(fd, messages, count, flags, timeout) =
        recvmmsg_time64(fd, messages, count, flags, timeout) cancellable fallback
    libc getsockopt(fd, level, name, value, length) = getsockopt(fd, level, name, value, length)
    libc setsockopt(fd, level, name, value, length) = setsockopt(fd, level, name, value, length)

    libc stat, lstat as statx(pathname -> in string, statxbuf -> out struct stat)
    libc fstat as statx(fd dirfd, statxbuf -> out struct stat)
    libc fstatat as statx(fd dirfd, pathname -> in string, statxbuf -> out struct stat, int flags)
    libc utimensat(dirfd, path, times, flags) =
        utimensat_time64(dirfd, path, times, flags) fallback unless !path
    libc futimens(fd, times) = utimensat_time64(fd, 0, times, 0) fallback unless fd < 0

    libc nanosleep(request, left) =
        clock_nanosleep_time64(CLOCK_REALTIME, 0, request, left) cancellable fallback
    libc clock_nanosleep(clock, flags, request, left) = clock_nanosleep_time64(
        clock, flags, request, left) cancellable returns_error fallback unless is_cpu_clock(clock)
    libc timerfd_gettime(fd, value) = timerfd_gettime64(fd, value) fallback
    libc timerfd_settime(fd, flags, value, previous) =
        timerfd_settime64(fd, flags, value, previous) fallback

    # Unlike the kernel's, libc's struct timespec has padding.
    shape time = struct timespec { in tv_sec, tv_nsec }
    libc ppoll as ppoll(fds -> polled(nfds), ulong nfds, tmo_p -> time,
                        sigmask -> in byte[mask_size])
    libc select as pselect6(
        int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
        exceptfds -> descriptor_set(nfds), timeout -> inout struct timeval)
    libc pselect as pselect6(
        int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
        exceptfds -> descriptor_set(nfds), timeout -> time,
        sigmask -> in byte[mask_size])
    libc timer_gettime as timer_gettime(ulong timerid, curr_value -> out struct itimerspec)
    libc timer_settime as timer_settime(
        ulong timerid, int flags,
        new_value -> struct itimerspec { it_interval: time; it_value: time },
        old_value -> out struct itimerspec)
}
