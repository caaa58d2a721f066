# Real-time clocks: drivers/rtc/dev.c.
include <linux/rtc.h>

fd rtc = class("rtc") || (major >= 0 && path("/dev/rtc*"))

shape date = in struct rtc_time { ignore tm_wday, tm_yday, tm_isdst }

ioctl RTC_AIE_ON, RTC_AIE_OFF, RTC_UIE_ON, RTC_UIE_OFF, RTC_PIE_ON, RTC_PIE_OFF on rtc
ioctl RTC_IRQP_READ on rtc -> out ulong
ioctl RTC_IRQP_SET on rtc: uint
ioctl RTC_RD_TIME, RTC_ALM_READ on rtc -> out struct rtc_time
ioctl RTC_SET_TIME on rtc -> date
ioctl RTC_ALM_SET on rtc -> struct rtc_time { in tm_sec, tm_min, tm_hour; ignore * }
ioctl RTC_WKALM_RD on rtc -> out struct rtc_wkalrm
ioctl RTC_WKALM_SET on rtc -> struct rtc_wkalrm { in enabled; time: date; ignore pending }
ioctl RTC_PARAM_GET on rtc -> struct rtc_param { in param, .index; out uvalue; ignore __pad }
ioctl RTC_PARAM_SET on rtc -> struct rtc_param { in param, .index, uvalue; ignore __pad }

# Drivers answer these.
ioctl RTC_VL_READ on rtc -> out uint
ioctl RTC_VL_CLR, RTC_WIE_ON, RTC_WIE_OFF on rtc
unimplemented ioctl RTC_EPOCH_READ, RTC_EPOCH_SET, RTC_PLL_GET, RTC_PLL_SET on rtc
