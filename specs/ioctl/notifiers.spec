# Descriptors that deliver events: fs/eventpoll.c, fs/timerfd.c and fs/notify/inotify/inotify_user.c.
include <linux/eventpoll.h>
include <linux/inotify.h>
include <linux/ioctl.h>
include <linux/timerfd.h>

fd epoll = anon("eventpoll")
fd timerfd = anon("timerfd")
fd inotify = anon("inotify")

ioctl EPIOCSPARAMS on epoll -> in struct epoll_params
ioctl EPIOCGPARAMS on epoll -> out struct epoll_params
ioctl TFD_IOC_SET_TICKS on timerfd -> in u64
ioctl INOTIFY_IOC_SETNEXTWD on inotify: int
