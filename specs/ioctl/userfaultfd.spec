# Page faults handled by a program: fs/userfaultfd.c.
#
# The ranges may lie in another process, so nothing is said of the memory in them.
include <linux/ioctl.h>
include <linux/userfaultfd.h>

fd userfaultfd = anon("userfaultfd")
fd userfaultfd_device = major == 10 && path("*/userfaultfd")

ioctl USERFAULTFD_IOC_NEW on userfaultfd_device { arg: in int; creates fd ret }
ioctl UFFDIO_API on userfaultfd -> struct uffdio_api { inout api, features; out ioctls }
ioctl UFFDIO_REGISTER on userfaultfd -> in struct uffdio_register { out ioctls }
ioctl UFFDIO_UNREGISTER, UFFDIO_WAKE on userfaultfd -> in struct uffdio_range
ioctl UFFDIO_WRITEPROTECT on userfaultfd -> in struct uffdio_writeprotect
ioctl UFFDIO_RWPROTECT on userfaultfd -> in struct uffdio_rwprotect
ioctl UFFDIO_SET_MODE on userfaultfd -> in struct uffdio_set_mode

# The last field gets a count or an error number, unless the arguments are refused.
const has_outcome(result) = result != -EINVAL && result != -EFAULT && result != -ESRCH

# A page may be copied in with its unset bytes, as memcpy would.
ioctl UFFDIO_COPY on userfaultfd -> in struct uffdio_copy {
    when false { src -> out byte[len] }
    when has_outcome(ret) { out copy }
}
ioctl UFFDIO_ZEROPAGE on userfaultfd -> in struct uffdio_zeropage {
    when has_outcome(ret) { out zeropage }
}
ioctl UFFDIO_CONTINUE on userfaultfd -> in struct uffdio_continue {
    when has_outcome(ret) { out mapped }
}
ioctl UFFDIO_POISON on userfaultfd -> in struct uffdio_poison {
    when has_outcome(ret) { out updated }
}
ioctl UFFDIO_MOVE on userfaultfd -> in struct uffdio_move { when has_outcome(ret) { out move } }
