# The console's keyboard and speaker: drivers/tty/vt/vt_ioctl.c and keyboard.c.
#
# No other device uses these numbers, and programs try them on any descriptor to find a console.
include <linux/kd.h>

# Never merged into Linux, but display servers define and try it.
const KDSKBMUTE = 0x4b51

ioctl KIOCSOUND: ulong
ioctl KDMKTONE: uint
ioctl KDSIGACCEPT, KDSKBMODE, KDSKBMETA, KDSKBMUTE, KDSKBLED, KDSETLED: int
ioctl KDGKBMODE, KDGKBMETA -> out int
ioctl KDGKBTYPE, KDGKBLED, KDGETLED -> out u8
ioctl KDKBDREP -> inout struct kbd_repeat

ioctl KDGETKEYCODE -> struct kbkeycode { in scancode; out keycode }
ioctl KDSETKEYCODE -> in struct kbkeycode
ioctl KDGKBENT -> struct kbentry { in kb_table, kb_index; out kb_value }
ioctl KDSKBENT -> in struct kbentry
ioctl KDGKBSENT -> struct kbsentry { in kb_func; kb_string: out string }
ioctl KDSKBSENT -> struct kbsentry { in kb_func; kb_string: in string }

ioctl KDGKBDIACR -> struct kbdiacrs {
    out kb_cnt
    kbdiacr: out struct kbdiacr[] filled kb_cnt * sizeof(struct kbdiacr)
}
ioctl KDSKBDIACR -> struct kbdiacrs { in kb_cnt; kbdiacr: in struct kbdiacr[kb_cnt] }
ioctl KDGKBDIACRUC -> struct kbdiacrsuc {
    out kb_cnt
    kbdiacruc: out struct kbdiacruc[] filled kb_cnt * sizeof(struct kbdiacruc)
}
ioctl KDSKBDIACRUC -> struct kbdiacrsuc { in kb_cnt; kbdiacruc: in struct kbdiacruc[kb_cnt] }
