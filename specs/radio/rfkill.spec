# The switches that turn radios off: net/rfkill/core.c.
include <linux/ioctl.h>
include <linux/rfkill.h>

fd rfkill = major == 10 && minor == 242

ioctl RFKILL_IOCTL_NOINPUT on rfkill
ioctl RFKILL_IOCTL_MAX_SIZE on rfkill -> in u32
