# Moving data between descriptors, and to the disk: fs/splice.c, fs/sync.c, mm/fadvise.c.
include <linux/mman.h>
import "../common/iovec.spec"

syscall sendfile(fd out_fd, fd in_fd, offset -> inout long, size count)
syscall copy_file_range(fd fd_in, off_in -> inout s64, fd fd_out, off_out -> inout s64, size len,
                        uint flags)
syscall splice(fd fd_in, off_in -> inout s64, fd fd_out, off_out -> inout s64, size len, uint flags)
syscall tee(fd fd_in, fd fd_out, size len, uint flags)

syscall vmsplice(fd fd, ptr iov, ulong nr_segs, uint flags) {
    if nr_segs {
        if writable(fd) { iov -> gathered(nr_segs) } else { iov -> scattered(nr_segs, ret) }
    }
}

syscall sync()
syscall syncfs(fd fd)
syscall fsync(fd fd)
syscall fdatasync(fd fd)
syscall readahead(fd fd, s64 offset, size count)

since 6.5 syscall cachestat(fd fd, cstat_range -> in struct cachestat_range,
                            cstat -> out struct cachestat, uint flags)

if x86_64 {
    syscall sync_file_range(fd fd, s64 offset, s64 nbytes, uint flags)
    syscall fadvise64(fd fd, s64 offset, size len, int advice)
} else {
    syscall sendfile64 as sendfile(fd out_fd, fd in_fd, offset -> inout s64, size count)
    syscall arm_sync_file_range as sync_file_range(fd fd, uint flags, s64 offset, s64 nbytes)
    syscall arm_fadvise64_64 as fadvise64(fd fd, int advice, s64 offset, s64 len)
}
