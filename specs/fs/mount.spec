# Mounts and whole filesystems: fs/namespace.c, fs/fsopen.c, fs/statfs.c, fs/filesystems.c.
include <asm/statfs.h>
include <linux/mount.h>

const changes_propagation(flags) = flags & (MS_SHARED | MS_PRIVATE | MS_SLAVE | MS_UNBINDABLE)
const without_magic(flags) = (flags & MS_MGC_MSK) == MS_MGC_VAL ? flags & ~MS_MGC_MSK : flags

# A few filesystems take a struct as their data. Checking it up to a NUL misses, but never alarms.
syscall mount(ptr source, target -> in string, ptr filesystemtype, ulong mountflags, ptr data) {
    let flags = without_magic(mountflags)
    in source, filesystemtype, data
    if flags & MS_REMOUNT {
        if !(flags & MS_BIND) { data -> in string }
    } else if flags & MS_BIND || (flags & MS_MOVE && !changes_propagation(flags)) {
        source -> in string
    } else if !changes_propagation(flags) {
        source -> in string
        filesystemtype -> in string
        data -> in string
    }
}

syscall umount2(target -> in string, int flags)
syscall pivot_root(new_root -> in string, put_old -> in string)

syscall open_tree(fd dirfd, path -> in string, uint flags) { creates fd ret }
syscall move_mount(fd from_dirfd, from_path -> in string, fd to_dirfd, to_path -> in string,
                   uint flags)
syscall fsopen(fsname -> in string, uint flags) { creates fd ret }
syscall fspick(fd dirfd, path -> in string, uint flags) { creates fd ret }
syscall fsmount(fd fsfd, uint flags, uint attr_flags) { creates fd ret }

# What a command does not use must be 0.
syscall fsconfig(fd fd, uint cmd, key -> in string, ptr value, int aux) {
    dispatch cmd {
        case FSCONFIG_SET_STRING, FSCONFIG_SET_PATH, FSCONFIG_SET_PATH_EMPTY { value -> in string }
        case FSCONFIG_SET_BINARY { value -> in byte[aux] }
        case FSCONFIG_SET_FLAG, FSCONFIG_SET_FD, FSCONFIG_CMD_CREATE, FSCONFIG_CMD_RECONFIGURE {
            in value
        }
        since 6.6 case FSCONFIG_CMD_CREATE_EXCL { in value }
    }
}

shape mount_changes = in struct mount_attr {
    if attr_set & MOUNT_ATTR_IDMAP { in userns_fd }
    tail: in byte[]
}
syscall mount_setattr(fd dirfd, pathname -> in string, uint flags,
                      attr -> mount_changes within size, size size)
syscall open_tree_attr(fd dirfd, path -> in string, uint flags, attr -> mount_changes within size,
                       size size) {
    in size
    creates fd ret
}

# The word after `size` has had several names, and has always been read.
shape mount_request = struct mnt_id_req {
    limit size
    in size, mnt_id, param, mnt_ns_id
    if defined(spare) { in spare } else { in mnt_ns_fd }
    tail: in byte[]
}

since 6.8 syscall statmount(ptr req, ptr smbuf, size bufsize, uint flags) {
    req -> mount_request
    smbuf -> out byte[bufsize] filled view(struct statmount, smbuf).size
}
since 6.8 syscall listmount(ptr req, mnt_ids -> out u64[nr_mnt_ids] filled ret, size nr_mnt_ids,
                            uint flags) {
    req -> mount_request
}

syscall statfs(path -> in string, buf -> out struct statfs)
syscall fstatfs(fd fd, buf -> out struct statfs)
if armhf {
    syscall statfs64 as statfs(path -> in string, size size, buf -> out struct statfs64)
    syscall fstatfs64 as fstatfs(fd fd, size size, buf -> out struct statfs64)
}

struct ustat { int f_tfree; ulong f_tinode; byte f_fname[6]; byte f_fpack[6] }
syscall ustat(uint dev, ubuf -> out struct ustat)

const SYSFS_INDEX_OF_NAME = 1
const SYSFS_NAME_OF_INDEX = 2
const SYSFS_COUNT = 3
syscall sysfs(int option, ulong fsname, ptr buf) {
    dispatch option {
        case SYSFS_INDEX_OF_NAME { fsname -> in string }
        case SYSFS_NAME_OF_INDEX { fsname: in uint; buf -> out string }
        case SYSFS_COUNT {}
    }
}
