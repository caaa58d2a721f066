# What only armhf has: arch/arm/kernel/traps.c and drivers/pci/syscall.c.

if armhf {
    syscall breakpoint()
    syscall cacheflush(ulong start, ulong end, int flags)
    syscall usr26()
    syscall usr32()
    syscall set_tls(ulong tls)
    syscall get_tls()

    const access_size(len) = len == 1 || len == 2 || len == 4 ? len : 0

    # A read that fails stores all ones.
    syscall pciconfig_read(ulong bus, ulong dfn, ulong off, ulong len, ptr buf) {
        when ret != -EFAULT { buf -> out byte[access_size(len)] }
    }
    syscall pciconfig_write(ulong bus, ulong dfn, ulong off, ulong len,
                            buf -> in byte[access_size(len)])
    syscall uselib(library -> in string)

    unimplemented syscall bdflush, pciconfig_iobase
    since 6.6 unimplemented syscall map_shadow_stack
}
