# Requests for any file or file system: fs/ioctl.c, fs/remap_range.c, and ext4's and btrfs's
# ioctl.c for those that each file system answers itself.
include <asm/ioctls.h>
include <linux/fiemap.h>
include <linux/fs.h>
include <linux/fsmap.h>

ioctl FIOCLEX, FIONCLEX
ioctl FIFREEZE, FITHAW { ignore arg }
ioctl FIONBIO, FIOASYNC -> in int
ioctl FIONREAD, FIGETBSZ -> out int
ioctl FIOQSIZE -> out s64
ioctl FIBMAP -> inout int
ioctl FITRIM -> inout struct fstrim_range

# Their numbers say long, but the kernel copies an int.
ioctl FS_IOC_GETFLAGS, FS_IOC_GETVERSION -> out int
ioctl FS_IOC_SETFLAGS, FS_IOC_SETVERSION -> in int

ioctl FS_IOC_FSGETXATTR -> out struct fsxattr
ioctl FS_IOC_FSSETXATTR -> in struct fsxattr { ignore fsx_nextents, fsx_pad }
ioctl FS_IOC_GETFSLABEL -> out string[FSLABEL_MAX]
ioctl FS_IOC_SETFSLABEL -> in string[FSLABEL_MAX]
ioctl FS_IOC_GETFSUUID -> out struct fsuuid2
ioctl FS_IOC_GETFSSYSFSPATH -> out struct fs_sysfs_path
ioctl FS_IOC_SHUTDOWN -> in u32

# Block devices answer this one, in block/blk-integrity.c.
ioctl FS_IOC_GETLBMD_CAP any_size -> out byte[call.size]

ioctl FICLONE: fd
ioctl FICLONERANGE -> in struct file_clone_range
ioctl FIDEDUPERANGE -> in struct file_dedupe_range {
    info: in struct file_dedupe_range_info[dest_count] { out bytes_deduped, status }
}

ioctl FS_IOC_FIEMAP -> in struct fiemap {
    out fm_mapped_extents
    fm_extents: out struct fiemap_extent[fm_extent_count] filled fm_mapped_extents
    ignore fm_reserved
}
ioctl FS_IOC_GETFSMAP -> in struct fsmap_head {
    out fmh_oflags, fmh_entries
    fmh_recs: out struct fsmap[fmh_count] filled fmh_entries
}

# These began in XFS, and only its own headers have them.
struct space_resv {
    s16 l_type; s16 l_whence; s64 l_start; s64 l_len; s32 l_sysid; u32 l_pid; s32 l_pad[4]
}
const FS_IOC_RESVSP = _IOW('X', 40, struct space_resv)
const FS_IOC_UNRESVSP = _IOW('X', 41, struct space_resv)
const FS_IOC_RESVSP64 = _IOW('X', 42, struct space_resv)
const FS_IOC_UNRESVSP64 = _IOW('X', 43, struct space_resv)
const FS_IOC_ZERO_RANGE = _IOW('X', 57, struct space_resv)
ioctl FS_IOC_RESVSP, FS_IOC_UNRESVSP, FS_IOC_RESVSP64, FS_IOC_UNRESVSP64,
      FS_IOC_ZERO_RANGE -> struct space_resv { in l_whence, l_start, l_len; ignore * }
