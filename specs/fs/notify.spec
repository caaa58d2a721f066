# Watching files: fs/notify/.
include <linux/fanotify.h>

syscall inotify_init() { creates fd ret }
syscall inotify_init1(int flags) { creates fd ret }
syscall inotify_add_watch(fd fd, pathname -> in string, u32 mask)
syscall inotify_rm_watch(fd fd, int wd)

syscall fanotify_init(uint flags, uint event_f_flags) { creates fd ret }
syscall fanotify_mark(fd fanotify_fd, uint flags, u64 mask, fd dirfd, ptr pathname) {
    if !(flags & FAN_MARK_FLUSH) { in dirfd; pathname -> in string }
}
