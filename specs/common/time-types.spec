# Times that calls read. armhf has each call twice: with `long` seconds, and as NAME_time64.
include <linux/time_types.h>

type timespec = struct __kernel_old_timespec
type timespec64 = struct __kernel_timespec
type timeval = struct __kernel_old_timeval
type itimerspec64 = struct __kernel_itimerspec
struct itimerspec_long { timespec it_interval; timespec it_value }
struct itimerval_long { timeval it_interval; timeval it_value }

# On a 32-bit ABI the upper half of tv_nsec is libc's padding, and the kernel drops it.
shape timespec64_in = in timespec64 { tv_nsec: in long }
shape timespec64_inout = inout timespec64 { tv_nsec: in long }
shape itimerspec64_in = itimerspec64 { it_interval: timespec64_in; it_value: timespec64_in }
