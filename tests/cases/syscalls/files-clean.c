// Paths end at their NUL, and a time that is omitted needs no seconds.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <dirent.h>
#include <stddef.h>
#include <sys/statfs.h>

int main(void)
{
    char *bytes = fresh(4096);
    NEED(mkdir(text("folder"), 0700) == 0 && symlink(text("folder"), text("link")) == 0);
    FILLS(bytes, 6, readlink(text("link"), bytes, 4096) == 6);
    FILLS(bytes, 2, syscall(SYS_getcwd, bytes, 4096) > 1);
    NEED(rename(text("link"), text("moved")) == 0 && access(text("moved"), F_OK) == 0);
    NEED(syscall(SYS_mknodat, AT_FDCWD, text("fifo"), S_IFIFO | 0600, unset(0)) == 0);

    int folder = open(text("folder"), O_RDONLY);
    FILLS(bytes, offsetof(struct dirent64, d_name) + sizeof ".",
          lseek(folder, 0, SEEK_SET) == 0 && getdents64(folder, bytes, 4096) >= 48);

    struct timespec *times = fresh(2 * sizeof *times);
    times[0].tv_nsec = UTIME_OMIT;
    times[1].tv_nsec = UTIME_NOW;
    NEED(syscall(SYS_utimensat, AT_FDCWD, text("folder"), times, 0) == 0);

    struct stat *status = FRESH(struct stat);
    NEED(stat(text("folder"), status) == 0 && S_ISDIR(status->st_mode));
    struct statx *extended = FRESH(struct statx);
    WRITES(*extended, statx(folder, "", AT_EMPTY_PATH, STATX_BASIC_STATS, extended) == 0);
    struct statfs64 *volume = FRESH(struct statfs64);
    WRITES(volume->f_namelen, statfs64("/proc", volume) == 0);
    return 0;
}
