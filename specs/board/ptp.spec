# Hardware clocks for the Precision Time Protocol: drivers/ptp/ptp_chardev.c.
#
# The requests that end in 2 differ in that their reserved fields must be zero.
include <linux/ptp_clock.h>

fd ptp = class("ptp") || (major >= 0 && path("/dev/ptp*"))

shape given_time = struct ptp_clock_time { in sec, nsec; ignore reserved }
shape samples(count) = struct ptp_clock_time[count] { out sec, nsec; ignore reserved }

ioctl PTP_CLOCK_GETCAPS, PTP_CLOCK_GETCAPS2 on ptp -> out struct ptp_clock_caps
ioctl PTP_ENABLE_PPS, PTP_ENABLE_PPS2 on ptp: int
ioctl PTP_MASK_CLEAR_ALL on ptp
ioctl PTP_MASK_EN_SINGLE on ptp -> in uint

ioctl PTP_EXTTS_REQUEST, PTP_EXTTS_REQUEST2 on ptp -> struct ptp_extts_request {
    in .index, flags
    if call.request == PTP_EXTTS_REQUEST2 { in rsv }
}
ioctl PTP_PEROUT_REQUEST, PTP_PEROUT_REQUEST2 on ptp -> struct ptp_perout_request {
    in .index
    period: given_time
    if period.sec || period.nsec { start: given_time }
    if call.request == PTP_PEROUT_REQUEST2 {
        in flags
        if flags & PTP_PEROUT_DUTY_CYCLE { .on: given_time } else { in rsv }
    }
}

ioctl PTP_PIN_GETFUNC, PTP_PIN_GETFUNC2 on ptp -> out struct ptp_pin_desc {
    in .index
    if call.request == PTP_PIN_GETFUNC2 { in rsv }
}
ioctl PTP_PIN_SETFUNC, PTP_PIN_SETFUNC2 on ptp -> struct ptp_pin_desc {
    in .index, func, chan
    if call.request == PTP_PIN_SETFUNC2 { in rsv }
    ignore name
}

ioctl PTP_SYS_OFFSET, PTP_SYS_OFFSET2 on ptp -> struct ptp_sys_offset {
    in n_samples
    ts: samples(2 * n_samples + 1)
    ignore rsv
}
ioctl PTP_SYS_OFFSET_EXTENDED, PTP_SYS_OFFSET_EXTENDED2,
      PTP_SYS_OFFSET_EXTENDED_CYCLES on ptp -> struct ptp_sys_offset_extended {
    in n_samples, clockid, rsv
    ts: samples(3 * n_samples)
}
ioctl PTP_SYS_OFFSET_PRECISE, PTP_SYS_OFFSET_PRECISE2,
      PTP_SYS_OFFSET_PRECISE_CYCLES on ptp -> out struct ptp_sys_offset_precise
