# Btrfs's devices, upkeep and quotas: fs/btrfs/ioctl.c, super.c, volumes.c, dev-replace.c and qgroup.c.
include <linux/btrfs.h>
import "../common/devices.spec"

fd btrfs_control = major == 10 && minor == 234

shape named_device = struct btrfs_ioctl_vol_args { name: in string; ignore .fd }

ioctl BTRFS_IOC_SCAN_DEV, BTRFS_IOC_FORGET_DEV, BTRFS_IOC_DEVICES_READY on btrfs_control -> named_device
ioctl BTRFS_IOC_RESIZE, BTRFS_IOC_ADD_DEV, BTRFS_IOC_RM_DEV on stored_file -> named_device
ioctl BTRFS_IOC_RM_DEV_V2 on stored_file -> struct btrfs_ioctl_vol_args_v2 {
    in flags
    if flags & BTRFS_DEVICE_SPEC_BY_ID { in devid } else { name: in string }
    ignore *
}
ioctl BTRFS_IOC_DEV_REPLACE on stored_file -> struct btrfs_ioctl_dev_replace_args {
    in cmd
    out result
    if cmd == BTRFS_IOCTL_DEV_REPLACE_CMD_START {
        start {
            in srcdevid, cont_reading_from_srcdev_mode
            if srcdevid { shared srcdev_name[0] } else { srcdev_name: in string }
            tgtdev_name: in string
        }
    }
    if cmd == BTRFS_IOCTL_DEV_REPLACE_CMD_STATUS { out status }
    ignore spare
}

# Programs older than `flags` leave it unset, which only asks for more.
ioctl BTRFS_IOC_FS_INFO on stored_file -> out struct btrfs_ioctl_fs_info_args { shared flags }
ioctl BTRFS_IOC_DEV_INFO on stored_file -> out struct btrfs_ioctl_dev_info_args { in devid, uuid }
ioctl BTRFS_IOC_SPACE_INFO on stored_file -> struct btrfs_ioctl_space_args {
    in space_slots
    out total_spaces
    spaces: out struct btrfs_ioctl_space_info[space_slots] filled total_spaces
}
ioctl BTRFS_IOC_GET_DEV_STATS on stored_file -> struct btrfs_ioctl_get_dev_stats {
    in devid, flags
    inout nr_items
    values: out u64[] filled nr_items * sizeof(u64)
    ignore unused
}

ioctl BTRFS_IOC_GET_FEATURES on stored_file -> out struct btrfs_ioctl_feature_flags
ioctl BTRFS_IOC_SET_FEATURES on stored_file -> in struct btrfs_ioctl_feature_flags[2]
ioctl BTRFS_IOC_GET_SUPPORTED_FEATURES on stored_file,
      btrfs_control -> out struct btrfs_ioctl_feature_flags[3]

# A scrub that fails or is cancelled still tells how far it came.
ioctl BTRFS_IOC_SCRUB on stored_file -> struct btrfs_ioctl_scrub_args {
    in devid, start, end, flags
    when true { shared progress }
    ignore unused
}
ioctl BTRFS_IOC_SCRUB_PROGRESS on stored_file -> struct btrfs_ioctl_scrub_args {
    in devid
    out progress
    ignore *
}
ioctl BTRFS_IOC_SCRUB_CANCEL, BTRFS_IOC_QUOTA_RESCAN_WAIT on stored_file

# The fields of a filter are not checked, apart from its flags.
ioctl BTRFS_IOC_BALANCE_V2 on stored_file -> struct btrfs_ioctl_balance_args {
    in flags
    if !(flags & BTRFS_BALANCE_RESUME) { in data.flags, meta.flags, sys.flags }
    when ret == 0 || ret == -ECANCELED { self: shared struct btrfs_ioctl_balance_args }
    ignore *
}
ioctl BTRFS_IOC_BALANCE_PROGRESS on stored_file -> out struct btrfs_ioctl_balance_args
ioctl BTRFS_IOC_BALANCE_CTL on stored_file: int
unimplemented ioctl BTRFS_IOC_BALANCE on stored_file

ioctl BTRFS_IOC_QUOTA_CTL on stored_file -> struct btrfs_ioctl_quota_ctl_args { in cmd; ignore status }
ioctl BTRFS_IOC_QGROUP_ASSIGN on stored_file -> in struct btrfs_ioctl_qgroup_assign_args
ioctl BTRFS_IOC_QGROUP_CREATE on stored_file -> in struct btrfs_ioctl_qgroup_create_args
ioctl BTRFS_IOC_QGROUP_LIMIT on stored_file -> struct btrfs_ioctl_qgroup_limit_args {
    in qgroupid
    lim {
        in flags
        if flags & BTRFS_QGROUP_LIMIT_MAX_RFER { in max_rfer }
        if flags & BTRFS_QGROUP_LIMIT_MAX_EXCL { in max_excl }
        if flags & BTRFS_QGROUP_LIMIT_RSV_RFER { in rsv_rfer }
        if flags & BTRFS_QGROUP_LIMIT_RSV_EXCL { in rsv_excl }
    }
}
ioctl BTRFS_IOC_QUOTA_RESCAN on stored_file -> struct btrfs_ioctl_quota_rescan_args {
    in flags
    ignore *
}
ioctl BTRFS_IOC_QUOTA_RESCAN_STATUS on stored_file -> out struct btrfs_ioctl_quota_rescan_args
