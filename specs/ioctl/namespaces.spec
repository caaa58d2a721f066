# The files under /proc/PID/ns: fs/nsfs.c.
include <linux/nsfs.h>

ioctl NS_GET_USERNS, NS_GET_PARENT { creates fd ret }
ioctl NS_GET_NSTYPE
ioctl NS_GET_OWNER_UID -> out u32
