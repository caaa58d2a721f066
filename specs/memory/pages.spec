# Advice on pages, locks and keys: mm/madvise.c, mm/mlock.c, mm/mincore.c. Addresses are values.

const PAGE_SIZE = 4096

syscall brk(ulong addr)
syscall madvise(ulong addr, size length, int advice)
syscall msync(ulong addr, size length, int flags)
syscall mincore(ulong addr, size length, vec -> out byte[align(length, PAGE_SIZE) / PAGE_SIZE])
syscall remap_file_pages(ulong addr, size size, int prot, size pgoff, int flags)
since 6.10 syscall mseal(ulong addr, size len, ulong flags)

syscall mlock(ulong addr, size len)
syscall mlock2(ulong addr, size len, uint flags)
syscall munlock(ulong addr, size len)
syscall mlockall(int flags)
syscall munlockall()

syscall pkey_alloc(uint flags, uint access_rights)
syscall pkey_free(int pkey)
syscall pkey_mprotect(ulong addr, size len, int prot, int pkey)

syscall userfaultfd(int flags) { creates fd ret }
if x86_64 { syscall memfd_secret(uint flags) { creates fd ret } }

syscall swapon(path -> in string, int swapflags)
syscall swapoff(path -> in string)
