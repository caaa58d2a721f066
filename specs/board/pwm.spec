# Pulse-width modulators: drivers/pwm/core.c.
include <linux/pwm.h>

fd pwm = class("pwm") || (major >= 0 && path("/dev/pwmchip*"))

ioctl PWM_IOCTL_REQUEST, PWM_IOCTL_FREE on pwm: uint
ioctl PWM_IOCTL_ROUNDWF on pwm -> inout struct pwmchip_waveform
ioctl PWM_IOCTL_GETWF on pwm -> out struct pwmchip_waveform { in hwpwm, __pad }
ioctl PWM_IOCTL_SETROUNDEDWF, PWM_IOCTL_SETEXACTWF on pwm -> in struct pwmchip_waveform
