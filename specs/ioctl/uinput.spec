# Input devices made by programs: drivers/input/misc/uinput.c.
include <linux/uinput.h>
import "../common/devices.spec"
import "evdev.spec"

# A write before UI_DEV_CREATE describes the device. No whole number of events has that size.
syscall write on uinput(fd fd, ptr buf, size count) {
    if count == sizeof(struct uinput_user_dev) {
        buf -> struct uinput_user_dev {
            name: in string
            in id, ff_effects_max

            # Only the axes that UI_SET_ABSBIT has named mean anything.
            ignore absmax, absmin, absfuzz, absflat
        }
    } else {
        buf -> written_events(count)
    }
}

ioctl UI_DEV_CREATE, UI_DEV_DESTROY on uinput
ioctl UI_GET_VERSION on uinput -> out uint
ioctl UI_GET_SYSNAME(len) on uinput -> out byte[len] filled ret
ioctl UI_DEV_SETUP on uinput -> in struct uinput_setup { name: in string }
ioctl UI_ABS_SETUP on uinput any_size -> in struct uinput_abs_setup
ioctl UI_SET_PHYS on uinput -> in string

# Their numbers say that these take a pointer, but they take a value.
ioctl UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_RELBIT, UI_SET_ABSBIT, UI_SET_MSCBIT, UI_SET_LEDBIT,
      UI_SET_SNDBIT, UI_SET_FFBIT, UI_SET_SWBIT, UI_SET_PROPBIT on uinput: int

ioctl UI_BEGIN_FF_UPLOAD on uinput -> out struct uinput_ff_upload { in request_id }
ioctl UI_END_FF_UPLOAD on uinput -> struct uinput_ff_upload { in request_id, retval; ignore * }
ioctl UI_BEGIN_FF_ERASE on uinput -> out struct uinput_ff_erase { in request_id }
ioctl UI_END_FF_ERASE on uinput -> struct uinput_ff_erase { in request_id, retval; ignore * }
