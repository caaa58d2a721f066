define _GNU_SOURCE
include <sys/socket.h>

libc socket(domain, type, protocol) = socket(domain, type, protocol)
libc socketpair(domain, type, protocol, fds) = socketpair(domain, type, protocol, fds)
libc bind(fd, address, length) = bind(fd, address, length)
libc listen(fd, backlog) = listen(fd, backlog)
libc connect(fd, address, length) = connect(fd, address, length) cancellable
libc accept(fd, address, length) = accept(fd, address, length) cancellable
libc accept4(fd, address, length, flags) = accept4(fd, address, length, flags) cancellable
libc shutdown(fd, how) = shutdown(fd, how)
libc getsockname(fd, address, length) = getsockname(fd, address, length)
libc getpeername(fd, address, length) = getpeername(fd, address, length)
libc getsockopt(fd, level, name, value, length) = getsockopt(fd, level, name, value, length)
libc setsockopt(fd, level, name, value, length) = setsockopt(fd, level, name, value, length)

libc sendto(fd, buf, count, flags, to, length) =
    sendto(fd, buf, count, flags, to, length) cancellable
libc recvfrom(fd, buf, count, flags, from, length) =
    recvfrom(fd, buf, count, flags, from, length) cancellable
libc sendmsg(fd, message, flags) = sendmsg(fd, message, flags) cancellable
libc recvmsg(fd, message, flags) = recvmsg(fd, message, flags) cancellable
libc sendmmsg(fd, messages, count, flags) = sendmmsg(fd, messages, count, flags) cancellable
libc recvmmsg(fd, messages, count, flags, timeout) =
    recvmmsg(fd, messages, count, flags, timeout) cancellable

if x86_64 {
    libc send(fd, buf, count, flags) = sendto(fd, buf, count, flags, 0, 0) cancellable
    libc recv(fd, buf, count, flags) = recvfrom(fd, buf, count, flags, 0, 0) cancellable
} else {
    libc send(fd, buf, count, flags) = send(fd, buf, count, flags) cancellable
    libc recv(fd, buf, count, flags) = recv(fd, buf, count, flags) cancellable
}
