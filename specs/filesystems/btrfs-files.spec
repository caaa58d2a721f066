# Btrfs's subvolumes, files and trees: fs/btrfs/ioctl.c, send.c and defrag.c.
include <linux/uio.h>
include <linux/btrfs.h>
import "../common/devices.spec"
import "../common/iovec.spec"

ioctl BTRFS_IOC_SYNC, BTRFS_IOC_DEFRAG on stored_file
unimplemented ioctl BTRFS_IOC_TRANS_START, BTRFS_IOC_TRANS_END on stored_file
ioctl BTRFS_IOC_START_SYNC, BTRFS_IOC_SUBVOL_GETFLAGS on stored_file -> out u64
ioctl BTRFS_IOC_WAIT_SYNC, BTRFS_IOC_SUBVOL_SETFLAGS, BTRFS_IOC_DEFAULT_SUBVOL on stored_file -> in u64

# Subvolumes.
ioctl BTRFS_IOC_SNAP_CREATE, BTRFS_IOC_SUBVOL_CREATE,
      BTRFS_IOC_SNAP_DESTROY on stored_file -> struct btrfs_ioctl_vol_args {
    if call.request == BTRFS_IOC_SNAP_CREATE { in .fd }
    name: in string
}
ioctl BTRFS_IOC_SNAP_CREATE_V2,
      BTRFS_IOC_SUBVOL_CREATE_V2 on stored_file -> struct btrfs_ioctl_vol_args_v2 {
    if call.request == BTRFS_IOC_SNAP_CREATE_V2 { in .fd }
    in flags
    name: in string
    if flags & BTRFS_SUBVOL_QGROUP_INHERIT {
        in size
        qgroup_inherit -> in struct btrfs_qgroup_inherit within size {
            if flags & BTRFS_QGROUP_INHERIT_SET_LIMITS { in lim }
            qgroups: in u64[num_qgroups]
        }
    }
    ignore transid
}
ioctl BTRFS_IOC_SNAP_DESTROY_V2 on stored_file -> struct btrfs_ioctl_vol_args_v2 {
    in flags
    if flags & BTRFS_SUBVOL_SPEC_BY_ID { in subvolid } else { name: in string }
    ignore *
}
ioctl BTRFS_IOC_GET_SUBVOL_INFO on stored_file -> out struct btrfs_ioctl_get_subvol_info_args

# A full list is a failure that still gives the entries.
ioctl BTRFS_IOC_GET_SUBVOL_ROOTREF on stored_file -> struct btrfs_ioctl_get_subvol_rootref_args {
    when ret == 0 || ret == -EOVERFLOW {
        inout min_treeid
        out num_items
        rootref: out byte[] filled num_items * sizeof(rootref[0])
    }
    ignore .align
}
ioctl BTRFS_IOC_SUBVOL_SYNC_WAIT on stored_file -> struct btrfs_ioctl_subvol_wait {
    in mode
    switch mode {
        case BTRFS_SUBVOL_SYNC_WAIT_FOR_ONE { in subvolid }
        case BTRFS_SUBVOL_SYNC_COUNT { out count }
        case BTRFS_SUBVOL_SYNC_PEEK_FIRST, BTRFS_SUBVOL_SYNC_PEEK_LAST { out subvolid }
    }
}

ioctl BTRFS_IOC_SEND on stored_file -> struct btrfs_ioctl_send_args {
    in send_fd, clone_sources_count, parent_root, flags
    clone_sources -> in u64[clone_sources_count]
    if flags & BTRFS_SEND_FLAG_VERSION { in version }
    ignore reserved
}
ioctl BTRFS_IOC_SET_RECEIVED_SUBVOL on stored_file -> struct btrfs_ioctl_received_subvol_args {
    in uuid, stransid, stime
    out rtransid, rtime.sec, rtime.nsec
    ignore flags, reserved
}

# Searches. The kernel faults the whole buffer in by writing to it.
shape search_key = struct btrfs_ioctl_search_key {
    inout nr_items
    ignore unused, unused1, unused2, unused3, unused4
    in *
}
ioctl BTRFS_IOC_TREE_SEARCH on stored_file -> struct btrfs_ioctl_search_args {
    key: search_key
    shared buf
}
ioctl BTRFS_IOC_TREE_SEARCH_V2 on stored_file -> struct btrfs_ioctl_search_args_v2 {
    key: search_key
    in buf_size
    when ret == -EOVERFLOW { out buf_size }
    buf: shared byte[buf_size]
}

ioctl BTRFS_IOC_INO_LOOKUP on stored_file -> struct btrfs_ioctl_ino_lookup_args {
    inout treeid
    in objectid
    shared name
}
ioctl BTRFS_IOC_INO_LOOKUP_USER on stored_file -> struct btrfs_ioctl_ino_lookup_user_args {
    in dirid, treeid
    name: out string
    shared .path
}
ioctl BTRFS_IOC_INO_PATHS on stored_file -> struct btrfs_ioctl_ino_path_args {
    in inum, size
    fspath -> out byte[min(size, 4096)]
    ignore reserved
}
ioctl BTRFS_IOC_LOGICAL_INO,
      BTRFS_IOC_LOGICAL_INO_V2 on stored_file -> struct btrfs_ioctl_logical_ino_args {
    in logical, size
    let is_newer = call.request == BTRFS_IOC_LOGICAL_INO_V2
    if is_newer { in reserved, flags }
    inodes -> out byte[min(size, is_newer ? 16 << 20 : 64 << 10)]
}

# Files.
ioctl BTRFS_IOC_DEFRAG_RANGE on stored_file -> struct btrfs_ioctl_defrag_range_args {
    in start, len, flags
    if flags & BTRFS_DEFRAG_RANGE_COMPRESS { compress_type: in u8 } else { in extent_thresh }
    ignore unused
}
ioctl BTRFS_IOC_ENCODED_READ on stored_file -> struct btrfs_ioctl_encoded_io_args {
    in iovcnt, offset, flags
    iov -> scattered(iovcnt, ret)
    out *
}
ioctl BTRFS_IOC_ENCODED_WRITE on stored_file -> in struct btrfs_ioctl_encoded_io_args {
    iov -> gathered(iovcnt)
}

# The kernel clears the buffer first.
ioctl BTRFS_IOC_GET_CSUMS on stored_file -> struct btrfs_ioctl_get_csums_args {
    inout offset, length, buf_size
    in flags
    buf: out byte[min(buf_size, 16 << 20)]
}
