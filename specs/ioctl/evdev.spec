# Input event devices: drivers/input/evdev.c, input.c and ff-core.c.
include <linux/input.h>
import "../common/devices.spec"

# The kernel stamps a written event itself.
shape written_events(size) = struct input_event[size / sizeof(struct input_event)] {
    in type, code, .value
    ignore *
}

syscall write on evdev(fd fd, buf -> written_events(count), size count)

ioctl EVIOCGVERSION, EVIOCGEFFECTS on evdev -> out int
ioctl EVIOCGID on evdev -> out struct input_id
ioctl EVIOCGREP on evdev -> out uint[2]
ioctl EVIOCSREP on evdev -> in uint[2]
ioctl EVIOCSCLOCKID on evdev -> in int

# Their numbers say that these take a pointer, but they take a value.
ioctl EVIOCGRAB, EVIOCREVOKE, EVIOCRMFF on evdev: int

ioctl EVIOCGNAME(len) on evdev -> out byte[len] filled ret
ioctl EVIOCGPHYS(len) on evdev -> out byte[len] filled ret
ioctl EVIOCGUNIQ(len) on evdev -> out byte[len] filled ret

# The event types are given instead of EV_SYN's codes.
const code_count(type) = type == EV_SYN ? EV_CNT : type == EV_KEY ? KEY_CNT :
    type == EV_REL ? REL_CNT : type == EV_ABS ? ABS_CNT : type == EV_MSC ? MSC_CNT :
    type == EV_SW ? SW_CNT : type == EV_LED ? LED_CNT : type == EV_SND ? SND_CNT :
    type == EV_FF ? FF_CNT : 0

# Programs commonly give a bitmap's length in bits, but the kernel writes no more than it has.
const bitmap_size(len, bits) = min(len, align(bits, 8 * sizeof(long)) / 8)

ioctl EVIOCGPROP(len) on evdev -> out byte[bitmap_size(len, INPUT_PROP_CNT)] filled ret
ioctl EVIOCGKEY(len) on evdev -> out byte[bitmap_size(len, KEY_CNT)] filled ret
ioctl EVIOCGLED(len) on evdev -> out byte[bitmap_size(len, LED_CNT)] filled ret
ioctl EVIOCGSND(len) on evdev -> out byte[bitmap_size(len, SND_CNT)] filled ret
ioctl EVIOCGSW(len) on evdev -> out byte[bitmap_size(len, SW_CNT)] filled ret
ioctl EVIOCGBIT(type < EV_CNT, len) on evdev ->
    out byte[bitmap_size(len, code_count(type))] filled ret

# The reply does not say how many slots the device has, so all that fit count as written.
struct slot_values { u32 code; s32 values[] }
ioctl EVIOCGMTSLOTS(len) on evdev -> struct slot_values within len { in code; values: out s32[] }

ioctl EVIOCGABS(axis < ABS_CNT) on evdev any_size -> out struct input_absinfo
ioctl EVIOCSABS(axis < ABS_CNT) on evdev any_size -> in struct input_absinfo

struct key_mapping { uint scancode; uint keycode }
ioctl EVIOCGKEYCODE on evdev -> struct key_mapping { in scancode; out keycode }
ioctl EVIOCSKEYCODE on evdev -> in struct key_mapping

ioctl EVIOCGKEYCODE_V2 on evdev -> struct input_keymap_entry {
    in flags
    if flags & INPUT_KEYMAP_BY_INDEX { in .index } else { in len; scancode: in u8[old len] }
    out len, .index, keycode
    scancode: out u8[] filled len
}
ioctl EVIOCSKEYCODE_V2 on evdev -> struct input_keymap_entry {
    in flags, len, keycode
    if flags & INPUT_KEYMAP_BY_INDEX { in .index } else { scancode: in u8[len] }
}

ioctl EVIOCGMASK on evdev -> in struct input_mask { codes_ptr -> out byte[codes_size] }
ioctl EVIOCSMASK on evdev -> in struct input_mask {
    codes_ptr -> in byte[min(codes_size, (code_count(type) + 7) / 8)]
}

ioctl EVIOCSFF on evdev -> struct ff_effect {
    inout id
    in type, trigger, replay
    if type != FF_RUMBLE && type != FF_HAPTIC { in direction }
    switch type {
        case FF_RUMBLE { in u.rumble }
        case FF_CONSTANT { in u.constant }
        case FF_RAMP { in u.ramp }
        case FF_HAPTIC {
            u.haptic { ignore vendor_id, vendor_waveform_page; in * }
        }
        case FF_PERIODIC {
            u.periodic {
                in *
                if waveform == FF_CUSTOM { in custom_len; custom_data -> in s16[custom_len] }
            }
        }
        # A wheel has one axis, and its driver reads the first condition alone.
        case FF_SPRING, FF_FRICTION, FF_DAMPER, FF_INERTIA {
            in u.condition[0]
            ignore u.condition[1]
        }
    }
}
