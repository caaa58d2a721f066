# Sleeping and timers: kernel/time/{hrtimer,posix-timers,itimer}.c and fs/timerfd.c.
include <asm/siginfo.h>
include <linux/time.h>
import "../common/time-types.spec"

syscall nanosleep(req -> in timespec, ptr rem) {
    when ret == -EINTR { rem -> out timespec }
}

syscall clock_nanosleep(int clockid, int flags, request -> in timespec, ptr remain) {
    if !(flags & TIMER_ABSTIME) { when ret == -EINTR { remain -> out timespec } }
}

# The value only travels back to the program, in the signal.
shape notification = struct sigevent {
    in sigev_notify
    if sigev_notify != SIGEV_NONE { in sigev_signo }
    if sigev_notify == SIGEV_THREAD_ID { in sigev_notify_thread_id }
    ignore sigev_value
}

syscall timer_create(int clockid, sevp -> notification, timerid -> out int)
syscall timer_delete(int timerid)
syscall timer_getoverrun(int timerid)
syscall timer_gettime(int timerid, curr_value -> out struct itimerspec_long)
syscall timer_settime(int timerid, int flags, new_value -> in struct itimerspec_long,
                      old_value -> out struct itimerspec_long)

syscall timerfd_create(int clockid, int flags) { creates fd ret }
syscall timerfd_gettime(fd fd, curr_value -> out struct itimerspec_long)
syscall timerfd_settime(fd fd, int flags, new_value -> in struct itimerspec_long,
                        old_value -> out struct itimerspec_long)

syscall getitimer(int which, curr_value -> out struct itimerval_long)
syscall setitimer(int which, new_value -> in struct itimerval_long,
                  old_value -> out struct itimerval_long)

if x86_64 {
    syscall alarm(uint seconds)
} else {
    syscall clock_nanosleep_time64 as clock_nanosleep(int clockid, int flags,
                                                      request -> timespec64_in, ptr remain) {
        if !(flags & TIMER_ABSTIME) { when ret == -EINTR { remain -> out timespec64 } }
    }
    syscall timer_gettime64 as timer_gettime(int timerid, curr_value -> out itimerspec64)
    syscall timer_settime64 as timer_settime(int timerid, int flags, new_value -> itimerspec64_in,
                                             old_value -> out itimerspec64)
    syscall timerfd_gettime64 as timerfd_gettime(fd fd, curr_value -> out itimerspec64)
    syscall timerfd_settime64 as timerfd_settime(fd fd, int flags, new_value -> itimerspec64_in,
                                                 old_value -> out itimerspec64)
}
