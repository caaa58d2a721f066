# What _FORTIFY_SOURCE calls. A call that fails its check goes to libc, which ends the program.
define _GNU_SOURCE
define _FORTIFY_SOURCE "2"
define __OPTIMIZE__
include <fcntl.h>
include <poll.h>
include <sys/socket.h>
include <unistd.h>
import "common.spec"

const needs_mode(flags) = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE
libc __open_2(path, flags) = openat(cwd, path, flags, 0) cancellable unless needs_mode(flags)
libc __open64_2(path, flags) =
    openat(cwd, path, flags | large_file, 0) cancellable unless needs_mode(flags)
libc __openat_2(dirfd, path, flags) =
    openat(dirfd, path, flags, 0) cancellable unless needs_mode(flags)
libc __openat64_2(dirfd, path, flags) =
    openat(dirfd, path, flags | large_file, 0) cancellable unless needs_mode(flags)

# Expressions are signed, so libc judges the sizes that look negative.
const exceeds(count, room) = count < 0 || count > room
libc __read_chk(fd, buf, count, room) = read(fd, buf, count) cancellable unless exceeds(count, room)
libc __pread_chk, __pread64_chk(fd, buf, count, at, room) =
    pread64(fd, buf, count, pair(at)) cancellable unless exceeds(count, room)
libc __readlink_chk(path, buf, count, room) = readlink(path, buf, count) unless exceeds(count, room)
libc __readlinkat_chk(dirfd, path, buf, count, room) =
    readlinkat(dirfd, path, buf, count) unless exceeds(count, room)
libc __poll_chk(fds, count, timeout, room) =
    poll(fds, count, timeout) cancellable unless exceeds(count, room / sizeof(struct pollfd))
libc __recvfrom_chk(fd, buf, count, room, flags, from, length) =
    recvfrom(fd, buf, count, flags, from, length) cancellable unless exceeds(count, room)
if x86_64 {
    libc __recv_chk(fd, buf, count, room, flags) =
        recvfrom(fd, buf, count, flags, 0, 0) cancellable unless exceeds(count, room)
} else {
    libc __recv_chk(fd, buf, count, room, flags) =
        recv(fd, buf, count, flags) cancellable unless exceeds(count, room)
}
