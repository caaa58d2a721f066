# What only x86_64 has: arch/x86/kernel/{process,process_64,ldt,ioport,shstk}.c.

if x86_64 {
    include <asm/ldt.h>
    include <asm/prctl.h>

    syscall arch_prctl(int code, ulong addr) {
        dispatch code {
            case ARCH_GET_CPUID {}
            case ARCH_SET_FS, ARCH_SET_GS, ARCH_SET_CPUID, ARCH_REQ_XCOMP_PERM,
                 ARCH_REQ_XCOMP_GUEST_PERM, ARCH_MAP_VDSO_X32, ARCH_MAP_VDSO_32, ARCH_MAP_VDSO_64 {
                in addr
            }
            case ARCH_GET_FS, ARCH_GET_GS, ARCH_GET_XCOMP_SUPP, ARCH_GET_XCOMP_PERM,
                 ARCH_GET_XCOMP_GUEST_PERM {
                addr -> out u64
            }
            since 6.4 case ARCH_FORCE_TAGGED_SVA {}
            since 6.4 case ARCH_ENABLE_TAGGED_ADDR { in addr }
            since 6.4 case ARCH_GET_UNTAG_MASK, ARCH_GET_MAX_TAG_BITS { addr -> out u64 }
            since 6.6 case ARCH_SHSTK_ENABLE, ARCH_SHSTK_DISABLE, ARCH_SHSTK_LOCK,
                           ARCH_SHSTK_UNLOCK {
                in addr
            }
            since 6.6 case ARCH_SHSTK_STATUS { addr -> out u64 }
        }
    }

    const LDT_READ = 0
    const LDT_WRITE_OLD = 1
    const LDT_READ_DEFAULT = 2
    const LDT_WRITE = 0x11

    # The result is an int that the kernel does not extend, so an error looks like a large count.
    # The flags share their word with bits that nobody sets.
    syscall modify_ldt(int func, ptr ptr, ulong bytecount) {
        dispatch func {
            case LDT_READ, LDT_READ_DEFAULT {
                when ret < 1 << 31 { ptr -> out byte[bytecount] filled ret }
            }
            case LDT_WRITE, LDT_WRITE_OLD {
                ptr -> struct user_desc within bytecount {
                    in entry_number, base_addr, .limit
                    ignore *
                }
            }
        }
    }

    syscall iopl(uint level)
    syscall ioperm(ulong from, ulong num, int turn_on)
    since 6.6 syscall map_shadow_stack(ulong addr, size size, uint flags)
    since 6.11 syscall uretprobe()
    syscall uprobe()

    unimplemented syscall afs_syscall, create_module, epoll_ctl_old, epoll_wait_old,
        get_kernel_syms, get_thread_area, getpmsg, putpmsg, query_module, security,
        set_thread_area, tuxcall, uselib
}
