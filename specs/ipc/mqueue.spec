# POSIX message queues: ipc/mqueue.c.
include <asm/siginfo.h>
include <linux/fcntl.h>
include <linux/mqueue.h>
import "../common/time-types.spec"

syscall mq_open(name -> in string, int oflag, uint mode, ptr attr) {
    if oflag & O_CREAT {
        in mode
        attr -> struct mq_attr { in mq_maxmsg, mq_msgsize; ignore * }
    }
    creates fd ret
}
syscall mq_unlink(name -> in string)

syscall mq_getsetattr(fd mqdes, newattr -> struct mq_attr { in mq_flags; ignore * },
                      oldattr -> out struct mq_attr)

syscall mq_timedsend(fd mqdes, msg_ptr -> in byte[msg_len], size msg_len, uint msg_prio,
                     abs_timeout -> in timespec)
syscall mq_timedreceive(fd mqdes, msg_ptr -> out byte[msg_len] filled ret, size msg_len,
                        msg_prio -> out uint, abs_timeout -> in timespec)

if armhf {
    syscall mq_timedsend_time64 as mq_timedsend(fd mqdes, msg_ptr -> in byte[msg_len], size msg_len,
                                                uint msg_prio, abs_timeout -> timespec64_in)
    syscall mq_timedreceive_time64 as mq_timedreceive(fd mqdes,
                                                      msg_ptr -> out byte[msg_len] filled ret,
                                                      size msg_len, msg_prio -> out uint,
                                                      abs_timeout -> timespec64_in)
}

# For a thread, sigev_signo is a netlink socket, through which the cookie only returns to libc.
syscall mq_notify(fd mqdes, ptr sevp) {
    sevp -> struct sigevent {
        in sigev_notify
        if sigev_notify != SIGEV_NONE { in sigev_signo }
        if sigev_notify == SIGEV_THREAD {
            when false { sigev_value.sival_ptr -> out byte[NOTIFY_COOKIE_LEN] }
        }
        ignore *
    }
}
