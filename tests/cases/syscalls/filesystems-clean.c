// Mounts, extended attributes, handles, watches and quotas, with only their inputs set.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/mount.h>
#include <linux/quota.h>
#include <sched.h>
#include <sys/fanotify.h>
#include <sys/inotify.h>
#include <sys/xattr.h>

static void describe_file(const char *path)
{
    char *bytes = fresh(256);
    NEED(setxattr(path, text("trusted.a"), text("value"), 5, 0) == 0);
    FILLS(bytes, 5, getxattr(path, text("trusted.a"), bytes, 256) == 5);
    FILLS(bytes, 10, listxattr(path, bytes, 256) == 10);

    struct file_handle *handle = fresh(256);
    int *mount_id = FRESH(int);
    handle->handle_bytes = 0;
    WRITES(*mount_id,
           (handle->handle_bytes = 0,
            name_to_handle_at(AT_FDCWD, path, handle, mount_id, 0) < 0 && errno == EOVERFLOW));
    FILLS(handle->f_handle, handle->handle_bytes,
          name_to_handle_at(AT_FDCWD, path, handle, mount_id, 0) == 0);
    NEED(close(open_by_handle_at(AT_FDCWD, handle, O_RDONLY)) == 0);
}

int main(void)
{
    NEED(syscall(SYS_unshare, CLONE_NEWNS) == 0 && mkdir("here", 0700) == 0);
    NEED(syscall(SYS_mount, text("none"), text("here"), text("tmpfs"), 0, text("size=1m")) == 0);
    NEED(syscall(SYS_mount, unset_text("x"), "here", unset_text("x"), MS_PRIVATE, fresh(4096)) ==
         0);
    struct mount_attr *change = FRESH(struct mount_attr);
    change->attr_set = MOUNT_ATTR_NOEXEC;
    change->attr_clr = change->propagation = 0;
    NEED(syscall(SYS_mount_setattr, AT_FDCWD, "here", 0, change, sizeof *change) == 0);
    NEED(chdir("here") == 0);
    describe_file(text("."));

    int context = syscall(SYS_fsopen, text("tmpfs"), 0);
    NEED(syscall(SYS_fsconfig, context, FSCONFIG_SET_STRING, text("size"), text("1m"), 0) == 0);
    NEED(inotify_add_watch(inotify_init(), text("."), IN_OPEN) >= 0);
    NEED(fanotify_mark(fanotify_init(0, 0), FAN_MARK_FLUSH, 0, AT_FDCWD, fresh(16)) == 0);

    struct if_dqblk *limits = FRESH(struct if_dqblk);
    limits->dqb_valid = QIF_INODES;
    limits->dqb_curinodes = 1;
    NEED(syscall(SYS_quotactl_fd, open(".", O_RDONLY), QCMD(Q_SETQUOTA, USRQUOTA), 0, limits) < 0);
    return 0;
}
