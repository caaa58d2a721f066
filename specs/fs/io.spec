# Reading, writing and seeking: fs/read_write.c.
import "../common/iovec.spec"

syscall read(fd fd, buf -> out byte[count] filled ret, size count)
syscall write(fd fd, buf -> in byte[count], size count)
syscall pread64(fd fd, buf -> out byte[count] filled ret, size count, s64 offset)
syscall pwrite64(fd fd, buf -> in byte[count], size count, s64 offset)

syscall readv(fd fd, iov -> scattered(iovcnt, ret), int iovcnt)
syscall writev(fd fd, iov -> gathered(iovcnt), int iovcnt)

# The offset comes in two registers on every ABI, and a 64-bit kernel shifts the second away.
syscall preadv(fd fd, iov -> scattered(iovcnt, ret), int iovcnt, ulong offset, ulong offset_high) {
    if x86_64 { ignore offset_high }
}
syscall pwritev(fd fd, iov -> gathered(iovcnt), int iovcnt, ulong offset, ulong offset_high) {
    if x86_64 { ignore offset_high }
}
syscall preadv2(fd fd, iov -> scattered(iovcnt, ret), int iovcnt, ulong offset, ulong offset_high,
                int flags) {
    if x86_64 { ignore offset_high }
}
syscall pwritev2(fd fd, iov -> gathered(iovcnt), int iovcnt, ulong offset, ulong offset_high,
                 int flags) {
    if x86_64 { ignore offset_high }
}

syscall lseek(fd fd, long offset, uint whence)
if armhf {
    # Both halves are the manual page's `offset`, which reports name on every ABI.
    syscall _llseek as lseek(fd fd, ulong offset_high, ulong offset, result -> out s64, uint whence)
}

# The descriptor is gone even if the call reports an error from its last write.
syscall close(fd fd) { when ret != -EBADF { releases fd fd } }

# Each request has an entry of its own for the third argument.
syscall ioctl(fd fd, uint request)
