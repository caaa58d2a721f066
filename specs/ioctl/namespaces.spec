# The files under /proc/PID/ns: fs/nsfs.c.
include <linux/nsfs.h>
import "../common/devices.spec"

ioctl NS_GET_USERNS, NS_GET_PARENT { creates fd ret }
ioctl NS_GET_NSTYPE
ioctl NS_GET_OWNER_UID -> out u32
ioctl NS_GET_MNTNS_ID, NS_GET_ID on stored_file -> out u64

# Their numbers say that they write an int, but the argument is the pid itself.
ioctl NS_GET_PID_FROM_PIDNS, NS_GET_TGID_FROM_PIDNS, NS_GET_PID_IN_PIDNS,
      NS_GET_TGID_IN_PIDNS on stored_file: int

ioctl NS_MNT_GET_INFO on stored_file any_size -> out struct mnt_ns_info
ioctl NS_MNT_GET_NEXT, NS_MNT_GET_PREV on stored_file any_size -> out struct mnt_ns_info {
    creates fd ret
}
