// Unset paths, modes and times, and the NUL that readlink does not write.
// expect: Syscall param rename(newpath) points to uninitialised
// expect: Syscall param mkdirat(mode) contains uninitialised
// expect: Syscall param utimensat(times)[1].tv_sec points to uninitialised
// expect: Syscall param openat(pathname) points to uninitialised
// expect: Syscall param statx(mask) contains uninitialised
// expect: Syscall param access(pathname) points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    syscall(SYS_rename, "absent", unset_text("new"));
    syscall(SYS_mkdirat, AT_FDCWD, "folder", unset(0700));
    struct timespec times[2] = {0};
    UNSET(times[1].tv_sec);
    syscall(SYS_utimensat, AT_FDCWD, "folder", times, 0);
    syscall(SYS_openat, AT_FDCWD, unset_text("folder"), O_RDONLY);
    syscall(SYS_statx, AT_FDCWD, "folder", 0, unset(0), FRESH(struct statx));

    char *target = text("folder");
    UNSET(target[6]);
    NEED(symlink("folder", "link") == 0 && readlink("link", target, 256) == 6);
    syscall(SYS_access, target, F_OK);
    return 0;
}
