# Files by name, and their status.
define _GNU_SOURCE
include <fcntl.h>
include <stdio.h>
include <sys/stat.h>
include <sys/statfs.h>
include <sys/xattr.h>
include <unistd.h>
import "common.spec"

libc access(path, mode) = access(path, mode)
libc chdir(path) = chdir(path)
libc fchdir(fd) = fchdir(fd)
libc chroot(path) = chroot(path)
libc umask(mask) = umask(mask)
libc chmod(path, mode) = chmod(path, mode)
libc fchmod(fd, mode) = fchmod(fd, mode)
libc fchmodat(dirfd, path, mode, flags) = fchmodat(dirfd, path, mode) unless flags
libc fchownat(dirfd, path, owner, group, flags) = fchownat(dirfd, path, owner, group, flags)
libc mkdir(path, mode) = mkdir(path, mode)
libc mkdirat(dirfd, path, mode) = mkdirat(dirfd, path, mode)
libc rmdir(path) = rmdir(path)
libc link(from, to) = link(from, to)
libc linkat(from_fd, from, to_fd, to, flags) = linkat(from_fd, from, to_fd, to, flags)
libc symlink(target, path) = symlink(target, path)
libc symlinkat(target, dirfd, path) = symlinkat(target, dirfd, path)
libc unlink(path) = unlink(path)
libc unlinkat(dirfd, path, flags) = unlinkat(dirfd, path, flags)
libc rename(from, to) = rename(from, to)
libc renameat(from_fd, from, to_fd, to) = renameat(from_fd, from, to_fd, to)
libc readlink(path, buf, count) = readlink(path, buf, count)
libc readlinkat(dirfd, path, buf, count) = readlinkat(dirfd, path, buf, count)
libc truncate(path, length) = truncate(path, length)
libc statx(dirfd, path, flags, mask, buf) = statx(dirfd, path, flags, mask, buf) fallback

libc getxattr(path, name, value, count) = getxattr(path, name, value, count)
libc lgetxattr(path, name, value, count) = lgetxattr(path, name, value, count)
libc fgetxattr(fd, name, value, count) = fgetxattr(fd, name, value, count)
libc setxattr(path, name, value, count, flags) = setxattr(path, name, value, count, flags)
libc lsetxattr(path, name, value, count, flags) = lsetxattr(path, name, value, count, flags)
libc fsetxattr(fd, name, value, count, flags) = fsetxattr(fd, name, value, count, flags)
libc listxattr(path, list, count) = listxattr(path, list, count)
libc llistxattr(path, list, count) = llistxattr(path, list, count)
libc flistxattr(fd, list, count) = flistxattr(fd, list, count)

if x86_64 {
    libc chown(path, owner, group) = chown(path, owner, group)
    libc lchown(path, owner, group) = lchown(path, owner, group)
    libc fchown(fd, owner, group) = fchown(fd, owner, group)
    libc truncate64(path, length) = truncate(path, length)
    libc statfs, statfs64(path, buf) = statfs(path, buf)
    libc fstatfs, fstatfs64(fd, buf) = fstatfs(fd, buf)
    libc stat, stat64(path, buf) = newfstatat(cwd, path, buf, 0)
    libc lstat, lstat64(path, buf) = newfstatat(cwd, path, buf, AT_SYMLINK_NOFOLLOW)
    libc fstat, fstat64(fd, buf) = newfstatat(fd, "", buf, AT_EMPTY_PATH) unless fd < 0
    libc fstatat, fstatat64(dirfd, path, buf, flags) = newfstatat(dirfd, path, buf, flags)
} else {
    libc chown(path, owner, group) = chown32(path, owner, group)
    libc lchown(path, owner, group) = lchown32(path, owner, group)
    libc fchown(fd, owner, group) = fchown32(fd, owner, group)
    libc truncate64(path, length) = truncate64(path, pair(length))
    libc statfs64(path, buf) = statfs64(path, sizeof(struct statfs64), buf)
    libc fstatfs64(fd, buf) = fstatfs64(fd, sizeof(struct statfs64), buf)

    libc stat, lstat as statx(pathname -> in string, statxbuf -> out struct stat)
    libc stat64, lstat64 as statx(pathname -> in string, statxbuf -> out struct stat64)
    libc fstat as statx(fd dirfd, statxbuf -> out struct stat)
    libc fstat64 as statx(fd dirfd, statxbuf -> out struct stat64)
    libc fstatat as statx(fd dirfd, pathname -> in string, statxbuf -> out struct stat, int flags)
    libc fstatat64 as statx(fd dirfd, pathname -> in string, statxbuf -> out struct stat64,
                            int flags)
}

libc utimensat(dirfd, path, times, flags) = utimensat(dirfd, path, times, flags) unless !path
libc futimens(fd, times) = utimensat(fd, 0, times, 0) unless fd < 0
