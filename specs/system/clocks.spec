# Reading and steering clocks: kernel/time/{time,posix-timers,timekeeping,ntp}.c.
include <linux/time.h>
include <linux/timex.h>
import "../common/time-types.spec"

syscall gettimeofday(tv -> out timeval, tz -> out struct timezone)
syscall settimeofday(tv -> in timeval, tz -> in struct timezone)
syscall clock_gettime(int clockid, tp -> out timespec)
syscall clock_settime(int clockid, tp -> in timespec)
syscall clock_getres(int clockid, res -> out timespec)

# With the first bit the call is adjtime(), in which other bits change their meaning.
const ADJ_ADJTIME = ADJ_OFFSET_SINGLESHOT & ~ADJ_OFFSET
const ADJ_OFFSET_READONLY = ADJ_OFFSET_SS_READ & ~ADJ_OFFSET_SINGLESHOT
const changes(modes) = !(modes & ADJ_ADJTIME) ? modes :
    modes & ADJ_SETOFFSET | (modes & ADJ_OFFSET_READONLY ? 0 : ADJ_OFFSET)

# The struct is copied in and back, so its holes return as they were.
shape adjustment = shared struct timex {
    in modes
    let changed = changes(modes)
    if changed & ADJ_OFFSET { in offset }
    if changed & ADJ_FREQUENCY { in freq }
    if changed & ADJ_MAXERROR { in maxerror }
    if changed & ADJ_ESTERROR { in esterror }
    if changed & ADJ_STATUS { in status }
    if changed & (ADJ_TIMECONST | ADJ_TAI) { in constant }
    if changed & ADJ_SETOFFSET { in time }
    if changed & ADJ_TICK { in tick }
}

syscall adjtimex(buf -> adjustment)
syscall clock_adjtime(int clk_id, buf -> adjustment)

if x86_64 {
    syscall time(tloc -> out long)
} else {
    syscall clock_gettime64 as clock_gettime(int clockid, tp -> out timespec64)
    syscall clock_settime64 as clock_settime(int clockid, tp -> timespec64_in)
    syscall clock_getres_time64 as clock_getres(int clockid, res -> out timespec64)
    syscall clock_adjtime64 as clock_adjtime(int clk_id, ptr buf) {
        buf -> out struct __kernel_timex {
            in modes
            let changed = changes(modes)
            if changed & ADJ_OFFSET { in offset }
            if changed & ADJ_FREQUENCY { in freq }
            if changed & ADJ_MAXERROR { in maxerror }
            if changed & ADJ_ESTERROR { in esterror }
            if changed & ADJ_STATUS { in status }
            if changed & (ADJ_TIMECONST | ADJ_TAI) { in constant }
            if changed & ADJ_SETOFFSET { in time }
            if changed & ADJ_TICK { in tick }
        }
    }
}
