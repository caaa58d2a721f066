# Loop devices: drivers/block/loop.c. Programs try these on any file to learn whether it is one.
include <linux/loop.h>

shape status = struct loop_info64 {
    in lo_offset, lo_sizelimit, lo_flags, lo_encrypt_type, lo_encrypt_key_size
    lo_file_name: in string[LO_NAME_SIZE - 1]
    ignore *
}

ioctl LOOP_CTL_GET_FREE, LOOP_CLR_FD, LOOP_SET_CAPACITY
ioctl LOOP_CTL_ADD, LOOP_CTL_REMOVE, LOOP_SET_DIRECT_IO, LOOP_SET_BLOCK_SIZE: int
ioctl LOOP_SET_FD, LOOP_CHANGE_FD: fd
ioctl LOOP_CONFIGURE -> struct loop_config { in fd, block_size; info: status; ignore __reserved }
ioctl LOOP_GET_STATUS64 -> out struct loop_info64
ioctl LOOP_SET_STATUS64 -> status
ioctl LOOP_GET_STATUS -> out struct loop_info
ioctl LOOP_SET_STATUS -> struct loop_info {
    in lo_offset, lo_flags
    lo_name: in string[LO_NAME_SIZE - 1]
    ignore *
}
