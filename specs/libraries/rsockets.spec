# librdmacm's sockets. From rdma-core's librdmacm/rsocket.c.
include <rdma/rsocket.h>
import "../rdma/cm.spec"
library "librdmacm.so.1"

function rbind, rconnect(socket, addr -> address(true), addrlen)
function rgetpeername, rgetsockname(socket, addr -> out byte[*addrlen] filled *addrlen, addrlen -> inout int)
function raccept(socket, addr, addrlen) {
    if addr && addrlen {
        addrlen -> inout int
        addr -> out byte[*addrlen] filled *addrlen
    }
}

function rsend(socket, buf -> in byte[len], len, flags)
function rsendto(socket, buf -> in byte[len], len, flags, dest_addr -> address(true), addrlen)
function rwrite(socket, buf -> in byte[count], count)
function riowrite(socket, buf -> in byte[count], count, offset, flags)

shape gathered(count) = in struct iovec[count] { iov_base -> in byte[iov_len] }
function rwritev(socket, iov -> gathered(iovcnt), iovcnt)
function rsendmsg(socket, msg -> ignore struct msghdr {
    in msg_iovlen
    msg_iov -> gathered(msg_iovlen)
}, flags)

function rrecv(socket, buf -> out byte[len] filled ret, len, flags)
function rread(socket, buf -> out byte[count] filled ret, count)
function rrecvfrom(socket, buf -> out byte[len] filled ret, len, flags, src_addr, addrlen) {
    if src_addr {
        addrlen -> inout int
        src_addr -> out byte[*addrlen] filled *addrlen
    }
}

# The library fills only the first buffer, and takes its flags from the message.
function rreadv(socket, iov -> struct iovec { in iov_len; iov_base -> out byte[iov_len] filled ret }, iovcnt)
function rrecvmsg(socket, msg -> ignore struct msghdr {
    in msg_flags
    msg_iov -> struct iovec { in iov_len; iov_base -> out byte[iov_len] filled ret }
}, flags)

function rpoll(fds -> struct pollfd[nfds] { in .fd; if .fd >= 0 { in events }; out revents }, nfds, timeout)

shape descriptors(count) = inout byte[min(count + 7, FD_SETSIZE) / 8]
function rselect(nfds, readfds -> descriptors(nfds), writefds -> descriptors(nfds),
    exceptfds -> descriptors(nfds), timeout -> in long[2])

# Every option but a route is read as one int.
function rsetsockopt(socket, level, optname, optval -> in byte[min(optlen, sizeof(int))], optlen)
function rgetsockopt(socket, level, optname, optval -> out byte[*optlen] filled *optlen, optlen -> inout int)
