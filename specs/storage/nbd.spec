# Network block devices: drivers/block/nbd.c.
include <linux/ioctl.h>
include <linux/nbd.h>
import "../common/devices.spec"

ioctl NBD_SET_SOCK on block: fd
ioctl NBD_SET_BLKSIZE, NBD_SET_SIZE, NBD_SET_SIZE_BLOCKS, NBD_SET_TIMEOUT, NBD_SET_FLAGS on block: uint
ioctl NBD_DO_IT, NBD_CLEAR_SOCK, NBD_CLEAR_QUE, NBD_PRINT_DEBUG, NBD_DISCONNECT on block
