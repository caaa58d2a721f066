# Names in directories: fs/namei.c, fs/readdir.c, fs/d_path.c and fs/fhandle.c.
include <linux/fcntl.h>
include <linux/stat.h>

syscall mkdir(pathname -> in string, uint mode)
syscall mkdirat(fd dirfd, pathname -> in string, uint mode)
syscall rmdir(pathname -> in string)
syscall unlink(pathname -> in string)
syscall unlinkat(fd dirfd, pathname -> in string, int flags)
syscall link(oldpath -> in string, newpath -> in string)
syscall linkat(fd olddirfd, oldpath -> in string, fd newdirfd, newpath -> in string, int flags)
syscall symlink(target -> in string, linkpath -> in string)
syscall symlinkat(target -> in string, fd newdirfd, linkpath -> in string)
syscall rename(oldpath -> in string, newpath -> in string)
syscall renameat(fd olddirfd, oldpath -> in string, fd newdirfd, newpath -> in string)
syscall renameat2(fd olddirfd, oldpath -> in string, fd newdirfd, newpath -> in string, uint flags)

const is_device(mode) = (mode & S_IFMT) == S_IFCHR || (mode & S_IFMT) == S_IFBLK
syscall mknod(pathname -> in string, uint mode, uint dev) { if is_device(mode) { in dev } }
syscall mknodat(fd dirfd, pathname -> in string, uint mode, uint dev) {
    if is_device(mode) { in dev }
}

# No NUL follows the link's text.
syscall readlink(pathname -> in string, buf -> out byte[bufsiz] filled ret, int bufsiz)
syscall readlinkat(fd dirfd, pathname -> in string, buf -> out byte[bufsiz] filled ret, int bufsiz)

# The kernel stores each field by itself, and leaves the padding after a name alone.
struct linux_dirent { ulong d_ino; ulong d_off; u16 d_reclen; u8 d_name[] }
struct linux_dirent64 { u64 d_ino; s64 d_off; u16 d_reclen; u8 d_type; u8 d_name[] }

syscall getdents(fd fd, ptr dirp, uint count) {
    when false { dirp -> out byte[count] }
    dirp -> struct linux_dirent[] within count filled ret step d_reclen {
        out d_ino, d_off, d_reclen
        d_name: out string
        &self + d_reclen - 1 -> out u8 named d_type
    }
}

syscall getdents64(fd fd, ptr dirp, uint count) {
    when false { dirp -> out byte[count] }
    dirp -> struct linux_dirent64[] within count filled ret step d_reclen {
        out d_ino, d_off, d_reclen, d_type
        d_name: out string
    }
}

syscall getcwd(buf -> out byte[size] filled ret, size size)
syscall chdir(path -> in string)
syscall fchdir(fd fd)
syscall chroot(path -> in string)
syscall fchroot(fd fd, uint flags)

struct file_handle { u32 handle_bytes; int handle_type }

# Linux 6.12 added this flag, and takes it from programs built against any headers.
const WANTS_UNIQUE_MOUNT_ID = 0x001

# A handle that does not fit still gets its header, which says how much room it needs.
syscall name_to_handle_at(fd dirfd, pathname -> in string, ptr handle, ptr mount_id, int flags) {
    when ret == 0 || ret == -EOVERFLOW {
        handle -> struct file_handle {
            inout handle_bytes
            out handle_type
            when ret == 0 { tail: out byte[handle_bytes] filled handle_bytes }
        }
        mount_id -> out int[flags & WANTS_UNIQUE_MOUNT_ID ? 2 : 1]
    }
}

syscall open_by_handle_at(fd mount_fd, ptr handle, int flags) {
    handle -> in struct file_handle { tail: in byte[handle_bytes] }
    creates fd ret
}
