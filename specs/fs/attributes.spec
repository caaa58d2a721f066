# A file's permissions, owner, size and times: fs/open.c and fs/utimes.c.
include <linux/fs.h>
include <linux/utime.h>
import "../common/time-types.spec"

syscall access(pathname -> in string, int mode)
syscall faccessat(fd dirfd, pathname -> in string, int mode)
syscall faccessat2(fd dirfd, pathname -> in string, int mode, int flags)

syscall umask(int mask)
syscall chmod(pathname -> in string, uint mode)
syscall fchmod(fd fd, uint mode)
syscall fchmodat(fd dirfd, pathname -> in string, uint mode)
since 6.6 syscall fchmodat2(fd dirfd, pathname -> in string, uint mode, uint flags)

syscall chown(pathname -> in string, __kernel_uid_t owner, __kernel_gid_t group)
syscall lchown(pathname -> in string, __kernel_uid_t owner, __kernel_gid_t group)
syscall fchown(fd fd, __kernel_uid_t owner, __kernel_gid_t group)
syscall fchownat(fd dirfd, pathname -> in string, u32 owner, u32 group, int flags)

syscall truncate(path -> in string, long length)
syscall ftruncate(fd fd, long length)
syscall fallocate(fd fd, int mode, s64 offset, s64 len)

# Room past the kernel's own struct is cleared.
syscall file_getattr(fd dirfd, path -> in string, attr -> out byte[size], size size, uint at_flags)
syscall file_setattr(fd dirfd, path -> in string, ptr attr, size size, uint at_flags) {
    attr -> in struct file_attr within size { ignore fa_nextents; tail: in byte[] }
}

const UTIME_NOW = (1 << 30) - 1
const UTIME_OMIT = (1 << 30) - 2
const is_a_time(nanoseconds) = nanoseconds != UTIME_NOW && nanoseconds != UTIME_OMIT

syscall utimes(filename -> in string, times -> in timeval[2])
syscall futimesat(fd dirfd, pathname -> in string, times -> in timeval[2])
syscall utimensat(fd dirfd, pathname -> in string, ptr times, int flags) {
    times -> timespec[2] { in tv_nsec; if is_a_time(tv_nsec) { in tv_sec } }
}

if x86_64 {
    syscall utime(filename -> in string, times -> in struct utimbuf)
} else {
    syscall chown32 as chown(pathname -> in string, u32 owner, u32 group)
    syscall lchown32 as lchown(pathname -> in string, u32 owner, u32 group)
    syscall fchown32 as fchown(fd fd, u32 owner, u32 group)
    syscall truncate64 as truncate(path -> in string, s64 length)
    syscall ftruncate64 as ftruncate(fd fd, s64 length)
    syscall utimensat_time64 as utimensat(fd dirfd, pathname -> in string, ptr times, int flags) {
        times -> timespec64[2] {
            tv_nsec: in long
            if is_a_time(view(long, &tv_nsec)) { in tv_sec }
        }
    }
}
