# Making sockets and moving messages: net/socket.c.
define _GNU_SOURCE
include <sys/socket.h>
include <netinet/in.h>
import "addresses.spec"
import "control.spec"
import "netlink.spec"
import "../common/iovec.spec"
import "../common/time-types.spec"

# The kernel cuts a longer batch to this.
const MAX_MESSAGES = 1024

# With MSG_TRUNC these drop the data, but count it.
fd discarding_stream = domain == AF_SMC || ((domain == AF_INET || domain == AF_INET6) &&
                                            type == SOCK_STREAM && protocol != IPPROTO_SCTP)
const delivers(socket, flags) = !(flags & MSG_TRUNC && !(flags & MSG_ERRQUEUE) &&
                                  socket is discarding_stream)

syscall socket(int domain, int type, int protocol) { creates fd ret }
syscall socketpair(int domain, int type, int protocol, sv -> out fd[2] { creates fd value })
syscall bind(fd sockfd, addr -> local_address(sockfd) within addrlen, int addrlen)
syscall connect(fd sockfd, addr -> peer_address(sockfd) within addrlen, int addrlen)
syscall listen(fd sockfd, int backlog)
syscall shutdown(fd sockfd, int how)

syscall getsockname(fd sockfd, addr -> out byte[*addrlen] filled *addrlen, addrlen -> inout int)
syscall getpeername(fd sockfd, addr -> out byte[*addrlen] filled *addrlen, addrlen -> inout int)

syscall accept(fd sockfd, ptr addr, ptr addrlen) {
    in addr
    if addr { addrlen -> inout int; addr -> out byte[*addrlen] filled *addrlen }
    creates fd ret
}

syscall accept4(fd sockfd, ptr addr, ptr addrlen, int flags) {
    in addr
    if addr { addrlen -> inout int; addr -> out byte[*addrlen] filled *addrlen }
    creates fd ret
}

syscall sendto(fd sockfd, ptr buf, size len, int flags, ptr dest_addr, int addrlen) {
    if sockfd is netlink { buf -> netlink_messages(sockfd, len) } else { buf -> in byte[len] }
    if dest_addr { in addrlen; dest_addr -> destination(sockfd) within addrlen }
}

syscall recvfrom(fd sockfd, ptr buf, size len, int flags, ptr src_addr, ptr addrlen) {
    if delivers(sockfd, flags) { buf -> out byte[len] filled ret }
    in src_addr
    if src_addr { addrlen -> inout int; src_addr -> out byte[*addrlen] filled *addrlen }
}

if armhf {
    syscall send as sendto(fd sockfd, ptr buf, size len, int flags) {
        if sockfd is netlink { buf -> netlink_messages(sockfd, len) } else { buf -> in byte[len] }
    }
    syscall recv as recvfrom(fd sockfd, ptr buf, size len, int flags) {
        if delivers(sockfd, flags) { buf -> out byte[len] filled ret }
    }
}

shape sent_message(socket) = struct msghdr {
    in msg_name, msg_iovlen, msg_controllen
    if msg_name { in msg_namelen; msg_name -> destination(socket) within msg_namelen }
    msg_control -> sent_control within msg_controllen
    if msg_iovlen && socket is netlink {
        msg_iov -> netlink_vector(socket, msg_iovlen)
    } else if msg_iovlen {
        msg_iov -> gathered(msg_iovlen)
    }
    ignore msg_flags
}

shape received_message(socket, flags, length) = struct msghdr {
    in msg_name, msg_iovlen
    if msg_name { inout msg_namelen; msg_name -> out byte[msg_namelen] filled msg_namelen }
    if msg_iovlen && delivers(socket, flags) { msg_iov -> scattered(msg_iovlen, length) }
    if msg_control { inout msg_controllen } else { out msg_controllen }
    when false { msg_control -> out byte[msg_controllen] }
    msg_control -> received_control within msg_controllen filled msg_controllen
    out msg_flags
}

shape received_messages(socket, flags, room, count) = struct mmsghdr[room] filled count {
    msg_hdr: received_message(socket, flags, msg_len)
    out msg_len
}

syscall sendmsg(fd sockfd, msg -> sent_message(sockfd), int flags)
syscall recvmsg(fd sockfd, msg -> received_message(sockfd, flags, ret), int flags)

syscall sendmmsg(fd sockfd, ptr msgvec, uint vlen, int flags) {
    msgvec -> struct mmsghdr[min(vlen, MAX_MESSAGES)] filled ret {
        msg_hdr: sent_message(sockfd)
        out msg_len
    }
}

syscall recvmmsg(fd sockfd, msgvec -> received_messages(sockfd, flags, vlen, ret), uint vlen,
                 int flags, timeout -> inout timespec)
if armhf {
    syscall recvmmsg_time64 as recvmmsg(fd sockfd,
                                        msgvec -> received_messages(sockfd, flags, vlen, ret),
                                        uint vlen, int flags, timeout -> timespec64_inout)
}
