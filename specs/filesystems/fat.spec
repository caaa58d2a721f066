# FAT's attributes: fs/fat/file.c.
include <linux/ioctl.h>
include <linux/msdos_fs.h>
import "../common/devices.spec"

ioctl FAT_IOCTL_GET_ATTRIBUTES, FAT_IOCTL_GET_VOLUME_ID on stored_file -> out u32
ioctl FAT_IOCTL_SET_ATTRIBUTES on stored_file -> in u32
