# Waiting for descriptors: fs/select.c and fs/eventpoll.c.
include <linux/eventpoll.h>
include <linux/poll.h>
include <linux/posix_types.h>
import "../common/time-types.spec"

# The results are stored even when a signal ends the wait.
shape polled(count) = struct pollfd[count] {
    in fd
    if fd >= 0 { in events }
    when ret >= 0 || ret == -EINTR { out revents }
}

# The kernel cuts nfds to the size of its own table, so programs pass more than their sets hold.
# It masks off the bits from nfds on, so a last byte in which only those are unset is passed over.
const only_spare_bits(unset, used) = unset && !(unset & ((1 << used) - 1))
shape descriptor_bits(count) = byte within align((count + 7) / 8, sizeof(long)) {
    let has_used_bits = count % 8 && !only_spare_bits(unset_bits(&self + count / 8), count % 8)
    self: in byte[count / 8 + has_used_bits]
    self: out byte[]
}
shape descriptor_set(nfds) = descriptor_bits(min(nfds, __FD_SETSIZE))

struct sized_signal_set { ptr ss; size ss_len }
shape sized_signal_set_in = struct sized_signal_set {
    in ss
    if ss { in ss_len; ss -> in byte[min(ss_len, 8)] }
}

syscall poll(fds -> polled(nfds), uint nfds, int timeout)

syscall ppoll(fds -> polled(nfds), uint nfds, tmo_p -> inout timespec,
              sigmask -> in byte[min(sigsetsize, 8)], size sigsetsize) {
    if sigmask { in sigsetsize }
}

syscall pselect6(int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
                 exceptfds -> descriptor_set(nfds), timeout -> inout timespec,
                 sigmask -> sized_signal_set_in)

if x86_64 {
    syscall select(int nfds, readfds -> descriptor_set(nfds), writefds -> descriptor_set(nfds),
                   exceptfds -> descriptor_set(nfds), timeout -> inout timeval)
} else {
    syscall _newselect as select(int nfds, readfds -> descriptor_set(nfds),
                                 writefds -> descriptor_set(nfds),
                                 exceptfds -> descriptor_set(nfds), timeout -> inout timeval)

    syscall ppoll_time64 as ppoll(fds -> polled(nfds), uint nfds, tmo_p -> timespec64_inout,
                                  sigmask -> in byte[min(sigsetsize, 8)], size sigsetsize) {
        if sigmask { in sigsetsize }
    }

    syscall pselect6_time64 as pselect6(int nfds, readfds -> descriptor_set(nfds),
                                        writefds -> descriptor_set(nfds),
                                        exceptfds -> descriptor_set(nfds),
                                        timeout -> timespec64_inout, sigmask -> sized_signal_set_in)
}

# The kernel stores the two fields one by one, and leaves armhf's hole between them.
if x86_64 {
    shape ready_events(room, count) = out struct epoll_event[room] filled count
} else {
    shape ready_events(room, count) = struct epoll_event[room] filled count { out * }
}

syscall epoll_create(int size) { creates fd ret }
syscall epoll_create1(int flags) { creates fd ret }

syscall epoll_ctl(fd epfd, int op, fd fd, ptr event) {
    if op != EPOLL_CTL_DEL { event -> struct epoll_event { in events; ignore data } }
}

syscall epoll_wait(fd epfd, events -> ready_events(maxevents, ret), int maxevents, int timeout)

syscall epoll_pwait(fd epfd, events -> ready_events(maxevents, ret), int maxevents, int timeout,
                    sigmask -> in byte[min(sigsetsize, 8)], size sigsetsize) {
    if sigmask { in sigsetsize }
}

syscall epoll_pwait2(fd epfd, events -> ready_events(maxevents, ret), int maxevents,
                     timeout -> timespec64_in, sigmask -> in byte[min(sigsetsize, 8)],
                     size sigsetsize) {
    if sigmask { in sigsetsize }
}
