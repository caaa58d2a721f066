# Opening files: fs/open.c.
include <linux/fcntl.h>
include <linux/openat2.h>

const needs_mode(flags) = flags & (O_CREAT | __O_TMPFILE)

syscall open(pathname -> in string, int flags, ushort mode) {
    if needs_mode(flags) { in mode }
    creates fd ret
}

syscall openat(fd dirfd, pathname -> in string, int flags, ushort mode) {
    if view(byte, pathname) != '/' { in dirfd }
    if needs_mode(flags) { in mode }
    creates fd ret
}

syscall openat2(fd dirfd, pathname -> in string, ptr how, size size) {
    how -> in struct open_how within size { tail: in byte[] }
    creates fd ret
}

syscall creat(pathname -> in string, ushort mode) { creates fd ret }
