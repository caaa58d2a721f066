# ext4's own requests: fs/ext4/ioctl.c and resize.c.
include <linux/fiemap.h>
include <linux/ext4.h>
import "../common/devices.spec"

ioctl EXT4_IOC_MIGRATE, EXT4_IOC_ALLOC_DA_BLKS, EXT4_IOC_SWAP_BOOT, EXT4_IOC_PRECACHE_EXTENTS,
      EXT4_IOC_CLEAR_ES_CACHE on stored_file
unimplemented ioctl EXT4_IOC_GETRSVSZ, EXT4_IOC_SETRSVSZ on stored_file

# Some numbers say long, but the kernel copies an int.
ioctl EXT4_IOC_GETVERSION, EXT4_IOC_GETSTATE on stored_file -> out u32
ioctl EXT4_IOC_SETVERSION, EXT4_IOC_GROUP_EXTEND, EXT4_IOC_CHECKPOINT on stored_file -> in u32
ioctl EXT4_IOC_RESIZE_FS on stored_file -> in u64
ioctl EXT4_IOC_GROUP_ADD on stored_file -> in struct ext4_new_group_input { ignore unused }

ioctl EXT4_IOC_MOVE_EXT on stored_file -> in struct move_extent {
    when true { out moved_len }
    ignore reserved
}
ioctl EXT4_IOC_GET_ES_CACHE on stored_file -> in struct fiemap {
    inout fm_flags
    out fm_mapped_extents
    fm_extents: out struct fiemap_extent[fm_extent_count] filled fm_mapped_extents
    ignore fm_reserved
}

# A length of 0 asks for the length.
const UUID_BYTES = 16
ioctl EXT4_IOC_GETFSUUID on stored_file -> struct fsuuid {
    inout fsu_len
    if fsu_len { in fsu_flags; fsu_uuid: out byte[UUID_BYTES] }
}
ioctl EXT4_IOC_SETFSUUID on stored_file -> in struct fsuuid { fsu_uuid: in byte[UUID_BYTES] }

ioctl EXT4_IOC_GET_TUNE_SB_PARAM on stored_file -> out struct ext4_tune_sb_params
ioctl EXT4_IOC_SET_TUNE_SB_PARAM on stored_file -> struct ext4_tune_sb_params {
    in set_flags
    mount_opts: in string
    if set_flags & EXT4_TUNE_FL_ERRORS_BEHAVIOR { in errors_behavior }
    if set_flags & EXT4_TUNE_FL_MNT_COUNT { in mnt_count }
    if set_flags & EXT4_TUNE_FL_MAX_MNT_COUNT { in max_mnt_count }
    if set_flags & EXT4_TUNE_FL_CHECKINTRVAL { in checkinterval }
    if set_flags & EXT4_TUNE_FL_LAST_CHECK_TIME { in last_check_time }
    if set_flags & EXT4_TUNE_FL_RESERVED_BLOCKS { in reserved_blocks }
    if set_flags & EXT4_TUNE_FL_RESERVED_UID { in reserved_uid }
    if set_flags & EXT4_TUNE_FL_RESERVED_GID { in reserved_gid }
    if set_flags & EXT4_TUNE_FL_DEFAULT_MNT_OPTS { in default_mnt_opts }
    if set_flags & EXT4_TUNE_FL_DEF_HASH_ALG { in def_hash_alg }
    if set_flags & EXT4_TUNE_FL_RAID_STRIDE { in raid_stride }
    if set_flags & EXT4_TUNE_FL_RAID_STRIPE_WIDTH { in raid_stripe_width }
    if set_flags & EXT4_TUNE_FL_ENCODING { in encoding }
    if set_flags & EXT4_TUNE_FL_ENCODING_FLAGS { in encoding_flags }
    if set_flags & EXT4_TUNE_FL_FEATURES { in feature_compat, feature_incompat, feature_ro_compat }
    if set_flags & EXT4_TUNE_FL_EDIT_FEATURES {
        in set_feature_compat_mask, set_feature_incompat_mask, set_feature_ro_compat_mask
        in clear_feature_compat_mask, clear_feature_incompat_mask, clear_feature_ro_compat_mask
    }
    ignore blocks_count, pad_1, pad_2, pad
}
