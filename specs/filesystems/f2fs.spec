# f2fs's own requests: fs/f2fs/file.c.
include <linux/f2fs.h>
import "../common/devices.spec"

ioctl F2FS_IOC_START_ATOMIC_WRITE, F2FS_IOC_START_ATOMIC_REPLACE, F2FS_IOC_COMMIT_ATOMIC_WRITE,
      F2FS_IOC_ABORT_ATOMIC_WRITE, F2FS_IOC_WRITE_CHECKPOINT, F2FS_IOC_PRECACHE_EXTENTS,
      F2FS_IOC_DECOMPRESS_FILE, F2FS_IOC_COMPRESS_FILE, F2FS_IOC_RESERVE_DEV_ALIAS,
      F2FS_IOC_RELEASE_DEV_ALIAS on stored_file
unimplemented ioctl F2FS_IOC_START_VOLATILE_WRITE, F2FS_IOC_RELEASE_VOLATILE_WRITE on stored_file

ioctl F2FS_IOC_GARBAGE_COLLECT, F2FS_IOC_SET_PIN_FILE, F2FS_IOC_IO_PRIO on stored_file -> in u32
ioctl F2FS_IOC_GET_FEATURES, F2FS_IOC_GET_PIN_FILE, F2FS_IOC_GET_DEV_ALIAS_FILE,
      F2FS_IOC_GET_DEV_ALIAS_STATUS on stored_file -> out u32
ioctl F2FS_IOC_RESIZE_FS on stored_file -> in u64
ioctl F2FS_IOC_GET_COMPRESS_BLOCKS, F2FS_IOC_RELEASE_COMPRESS_BLOCKS,
      F2FS_IOC_RESERVE_COMPRESS_BLOCKS on stored_file -> out u64

ioctl F2FS_IOC_GARBAGE_COLLECT_RANGE on stored_file -> in struct f2fs_gc_range
ioctl F2FS_IOC_DEFRAGMENT on stored_file -> inout struct f2fs_defragment
ioctl F2FS_IOC_MOVE_RANGE on stored_file -> in struct f2fs_move_range
ioctl F2FS_IOC_FLUSH_DEVICE on stored_file -> in struct f2fs_flush_device
ioctl F2FS_IOC_SEC_TRIM_FILE on stored_file -> in struct f2fs_sectrim_range
ioctl F2FS_IOC_GET_COMPRESS_OPTION on stored_file -> out struct f2fs_comp_option
ioctl F2FS_IOC_SET_COMPRESS_OPTION on stored_file -> in struct f2fs_comp_option
