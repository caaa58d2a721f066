# Syscall filters and their notifications: kernel/seccomp.c.
include <linux/filter.h>
include <linux/ioctl.h>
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

fd seccomp_listener = anon("seccomp notify")

# The buffer must be all zeros.
ioctl SECCOMP_IOCTL_NOTIF_RECV on seccomp_listener -> inout struct seccomp_notif
ioctl SECCOMP_IOCTL_NOTIF_SEND on seccomp_listener -> in struct seccomp_notif_resp
ioctl SECCOMP_IOCTL_NOTIF_ID_VALID on seccomp_listener any_size -> in u64
ioctl SECCOMP_IOCTL_NOTIF_ADDFD on seccomp_listener any_size -> in struct seccomp_notif_addfd {
    tail: in byte[]
}
since 6.6 ioctl SECCOMP_IOCTL_NOTIF_SET_FLAGS on seccomp_listener: ulong
