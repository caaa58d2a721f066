# Sources of a pulse per second: drivers/pps/pps.c. Their numbers give the size of a pointer.
include <linux/pps.h>

fd pps = class("pps") || (major >= 0 && path("/dev/pps*"))

shape delay = struct pps_ktime { in sec, nsec; ignore flags }

ioctl PPS_GETCAP on pps -> out int
ioctl PPS_GETPARAMS on pps -> out struct pps_kparams
ioctl PPS_SETPARAMS on pps -> struct pps_kparams {
    in mode
    if mode & PPS_OFFSETASSERT { assert_off_tu: delay }
    if mode & PPS_OFFSETCLEAR { clear_off_tu: delay }
    ignore api_version
}
ioctl PPS_FETCH on pps -> struct pps_fdata {
    info { out * }
    timeout {
        in flags
        if !(flags & PPS_TIME_INVALID) { in sec, nsec }
    }
}
ioctl PPS_KC_BIND on pps -> in struct pps_bind_args
