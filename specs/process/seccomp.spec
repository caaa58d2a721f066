# Syscall filters: kernel/seccomp.c.
include <linux/filter.h>
include <linux/seccomp.h>

shape seccomp_program = in struct sock_fprog { filter -> in struct sock_filter[len] }

syscall seccomp(uint operation, uint flags, ptr args) {
    dispatch operation {
        case SECCOMP_SET_MODE_STRICT { in args }
        case SECCOMP_SET_MODE_FILTER {
            # Libraries probe for a flag by passing no program, and expect EFAULT.
            if args { args -> seccomp_program }
            if flags & SECCOMP_FILTER_FLAG_NEW_LISTENER { creates fd ret }
        }
        case SECCOMP_GET_ACTION_AVAIL { args -> in u32 }
        case SECCOMP_GET_NOTIF_SIZES { args -> out struct seccomp_notif_sizes }
    }
}
