# Descriptors: opening, reading, writing and controlling them.
define _GNU_SOURCE
include <dirent.h>
include <fcntl.h>
include <limits.h>
include <sys/eventfd.h>
include <sys/file.h>
include <sys/inotify.h>
include <sys/ioctl.h>
include <sys/mman.h>
include <sys/random.h>
include <sys/sendfile.h>
include <sys/signalfd.h>
include <sys/uio.h>
include <unistd.h>
import "common.spec"

libc open(path, flags, mode) = openat(cwd, path, flags, mode) cancellable
libc open64(path, flags, mode) = openat(cwd, path, flags | large_file, mode) cancellable
libc openat(dirfd, path, flags, mode) = openat(dirfd, path, flags, mode) cancellable
libc openat64(dirfd, path, flags, mode) = openat(dirfd, path, flags | large_file, mode) cancellable
libc creat(path, mode) = creat(path, mode) cancellable
libc close(fd) = close(fd) cancellable
libc close_range(first, last, flags) = close_range(first, last, flags)
libc closefrom(first) = close_range(max(first, 0), -1, 0) fallback
libc dup(fd) = dup(fd)
libc dup2(oldfd, newfd) = dup2(oldfd, newfd)
libc dup3(oldfd, newfd, flags) = dup3(oldfd, newfd, flags)
libc pipe(fds) = pipe2(fds, 0)
libc pipe2(fds, flags) = pipe2(fds, flags)
libc eventfd(value, flags) = eventfd2(value, flags)
libc signalfd(fd, mask, flags) = signalfd4(fd, mask, mask_size, flags)
libc memfd_create(name, flags) = memfd_create(name, flags)
libc inotify_init1(flags) = inotify_init1(flags)
libc inotify_add_watch(fd, path, mask) = inotify_add_watch(fd, path, mask)
libc inotify_rm_watch(fd, wd) = inotify_rm_watch(fd, wd)

libc read(fd, buf, count) = read(fd, buf, count) cancellable
libc write(fd, buf, count) = write(fd, buf, count) cancellable
libc readv(fd, iov, count) = readv(fd, iov, count) cancellable
libc writev(fd, iov, count) = writev(fd, iov, count) cancellable
libc pread, pread64(fd, buf, count, at) = pread64(fd, buf, count, pair(at)) cancellable
libc pwrite, pwrite64(fd, buf, count, at) = pwrite64(fd, buf, count, pair(at)) cancellable

# These take the offset's halves in adjacent registers, with no alignment.
const low(at) = armhf ? at & 0xffffffff : at
const high(at) = armhf ? at >> 32 : 0
libc preadv, preadv64(fd, iov, n, at) = preadv(fd, iov, n, low(at), high(at)) cancellable
libc pwritev, pwritev64(fd, iov, n, at) = pwritev(fd, iov, n, low(at), high(at)) cancellable
libc preadv2, preadv64v2(fd, iov, n, at, flags) =
    preadv2(fd, iov, n, low(at), high(at), flags) cancellable fallback
libc pwritev2, pwritev64v2(fd, iov, n, at, flags) =
    pwritev2(fd, iov, n, low(at), high(at), flags) cancellable fallback

libc getdents64(fd, dirp, count) = getdents64(fd, dirp, count) unless count < 0 || count > INT_MAX
libc getrandom(buf, count, flags) = getrandom(buf, count, flags) cancellable
libc sendfile(to, from, at, count) = sendfile(to, from, at, count)
libc splice(from, from_at, to, to_at, count, flags) =
    splice(from, from_at, to, to_at, count, flags) cancellable
libc copy_file_range(from, from_at, to, to_at, count, flags) =
    copy_file_range(from, from_at, to, to_at, count, flags) cancellable
libc tee(from, to, count, flags) = tee(from, to, count, flags) cancellable
libc vmsplice(fd, iov, count, flags) = vmsplice(fd, iov, count, flags) cancellable

libc ioctl(fd, request, arg) = ioctl(fd, request, arg)
libc flock(fd, operation) = flock(fd, operation)
libc fsync(fd) = fsync(fd) cancellable
libc fdatasync(fd) = fdatasync(fd) cancellable
libc syncfs(fd) = syncfs(fd)
libc ftruncate(fd, length) = ftruncate(fd, length)
libc fallocate, fallocate64(fd, mode, at, length) =
    fallocate(fd, mode, pair(at), pair(length)) cancellable

if x86_64 {
    libc creat64(path, mode) = creat(path, mode) cancellable
    libc lseek, lseek64(fd, offset, whence) = lseek(fd, offset, whence)
    libc ftruncate64(fd, length) = ftruncate(fd, length)
    libc sendfile64(to, from, at, count) = sendfile(to, from, at, count)
    libc fcntl, fcntl64(fd, cmd, arg) =
        fcntl(fd, cmd, arg) cancellable if fcntl_waits(cmd) unless fcntl_differs(cmd)
    libc posix_fadvise, posix_fadvise64(fd, at, length, advice) =
        fadvise64(fd, at, length, advice) returns_error
} else {
    libc lseek as lseek(fd fd, off_t offset, int whence)
    libc lseek64 as lseek(fd fd, off64_t offset, int whence)
    libc ftruncate64(fd, length) = ftruncate64(fd, pair(length))
    libc sendfile64(to, from, at, count) = sendfile64(to, from, at, count)
    libc fcntl64(fd, cmd, arg) =
        fcntl64(fd, cmd, arg) cancellable if fcntl_waits(cmd) unless fcntl_differs(cmd)

    # libc widens a struct flock for these.
    const converts(cmd) = fcntl_differs(cmd) || cmd >= F_OFD_GETLK && cmd <= F_OFD_SETLKW
    libc fcntl(fd, cmd, arg) =
        fcntl64(fd, cmd, arg) cancellable if fcntl_waits(cmd) unless converts(cmd)
}
