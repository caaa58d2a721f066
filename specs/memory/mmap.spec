# Mappings: mm/mmap.c, mm/mremap.c and mm/mprotect.c. Their addresses are values, not buffers.
include <linux/mman.h>

# A result is signed, and half of armhf's addresses look negative.
const mapped_at = armhf ? ret & 0xffffffff : ret

if x86_64 {
    syscall mmap(ulong addr, size length, int prot, int flags, fd fd, ulong offset) {
        if !(flags & MAP_ANONYMOUS) { in fd }
        creates mapping mapped_at on flags & MAP_ANONYMOUS ? -1 : fd size length
    }
} else {
    syscall mmap2 as mmap(ulong addr, size length, int prot, int flags, fd fd, ulong offset) {
        if !(flags & MAP_ANONYMOUS) { in fd }
        creates mapping mapped_at on flags & MAP_ANONYMOUS ? -1 : fd size length
    }
}

syscall munmap(ulong addr, size length) { releases mapping addr size length }
syscall mprotect(ulong addr, size len, int prot)

syscall mremap(ulong old_address, size old_size, size new_size, int flags, ulong new_address) {
    if flags & (MREMAP_FIXED | MREMAP_DONTUNMAP) { in new_address }
    if old_size && !(flags & MREMAP_DONTUNMAP) { releases mapping old_address size old_size }
    creates mapping mapped_at size new_size
}
