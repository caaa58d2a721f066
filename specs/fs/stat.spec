# File status: fs/stat.c. The kernel copies out whole, zeroed structs.
include <asm/stat.h>
include <linux/stat.h>

syscall stat(pathname -> in string, statbuf -> out struct stat)
syscall lstat(pathname -> in string, statbuf -> out struct stat)
syscall fstat(fd fd, statbuf -> out struct stat)
syscall statx(fd dirfd, pathname -> in string, int flags, uint mask, statxbuf -> out struct statx)

if x86_64 {
    syscall newfstatat(fd dirfd, pathname -> in string, statbuf -> out struct stat, int flags)
} else {
    syscall stat64 as stat(pathname -> in string, statbuf -> out struct stat64)
    syscall lstat64 as lstat(pathname -> in string, statbuf -> out struct stat64)
    syscall fstat64 as fstat(fd fd, statbuf -> out struct stat64)
    syscall fstatat64 as newfstatat(fd dirfd, pathname -> in string, statbuf -> out struct stat64,
                                    int flags)
}
