# A seccomp filter's listener: kernel/seccomp.c.
include <linux/ioctl.h>
include <linux/seccomp.h>

fd seccomp_listener = anon("seccomp notify")

# The kernel refuses a buffer that is not all zero.
ioctl SECCOMP_IOCTL_NOTIF_RECV on seccomp_listener -> inout struct seccomp_notif
ioctl SECCOMP_IOCTL_NOTIF_SEND on seccomp_listener -> struct seccomp_notif_resp {
    in id, error, flags
    if error == 0 { in val }
}

# The number first had the wrong direction, and the kernel still takes that.
const SECCOMP_IOCTL_NOTIF_ID_VALID_WRONG_DIR = _IOR(SECCOMP_IOC_MAGIC, 2, u64)
ioctl SECCOMP_IOCTL_NOTIF_ID_VALID,
      SECCOMP_IOCTL_NOTIF_ID_VALID_WRONG_DIR on seccomp_listener -> in u64

ioctl SECCOMP_IOCTL_NOTIF_ADDFD on seccomp_listener any_size -> in struct seccomp_notif_addfd {
    tail: in byte[]
}

# Its number says that this takes a pointer, but it takes the flags themselves.
ioctl SECCOMP_IOCTL_NOTIF_SET_FLAGS on seccomp_listener: ulong
