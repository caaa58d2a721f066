// Unset options, attributes, handles, watches and quotas.
// expect: Syscall param mount(data) points to uninitialised
// expect: Syscall param fsconfig(FSCONFIG_SET_STRING).value points to uninitialised
// expect: Syscall param setxattr(value) points to uninitialised
// expect: Syscall param name_to_handle_at(handle).handle_bytes points to uninitialised
// expect: Syscall param inotify_add_watch(mask) contains uninitialised
// expect: Syscall param quotactl(Q_SETQUOTA).addr.dqb_bsoftlimit points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/mount.h>
#include <linux/quota.h>

int main(void)
{
    syscall(SYS_mount, "none", "absent", "tmpfs", 0, unset_text("size=1m"));
    syscall(SYS_fsconfig, -1, FSCONFIG_SET_STRING, "size", unset_text("1m"), 0);
    syscall(SYS_setxattr, "absent", "user.a", fresh(8), 8, 0);
    struct file_handle handle = {0};
    UNSET(handle.handle_bytes);
    syscall(SYS_name_to_handle_at, AT_FDCWD, "absent", &handle, FRESH(int), 0);
    syscall(SYS_inotify_add_watch, -1, "absent", unset(1));

    struct if_dqblk *limits = FRESH(struct if_dqblk);
    limits->dqb_valid = QIF_BLIMITS;
    limits->dqb_bhardlimit = 1;
    syscall(SYS_quotactl, QCMD(Q_SETQUOTA, USRQUOTA), "absent", 0, limits);
    return 0;
}
