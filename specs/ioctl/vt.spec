# Switching and sizing virtual terminals: drivers/tty/vt/vt_ioctl.c, and tioclinux() in vt.c.
include <asm/ioctls.h>
include <linux/tiocl.h>
include <linux/vt.h>

shape switching_mode = struct vt_mode {
    in mode
    if mode == VT_PROCESS { in relsig, acqsig }
    ignore waitv, frsig
}

ioctl VT_ACTIVATE, VT_WAITACTIVE, VT_DISALLOCATE, VT_RELDISP: int
ioctl VT_LOCKSWITCH, VT_UNLOCKSWITCH
ioctl VT_OPENQRY -> out int
ioctl VT_GETHIFONTMASK -> out ushort
ioctl VT_GETMODE -> out struct vt_mode
ioctl VT_GETCONSIZECSRPOS -> out struct vt_consizecsrpos
ioctl VT_SETMODE -> switching_mode
ioctl VT_SETACTIVATE -> struct vt_setactivate { in console; mode: switching_mode }
ioctl VT_GETSTATE -> struct vt_stat { out v_active, v_state; ignore v_signal }
ioctl VT_RESIZE -> struct vt_sizes { in v_rows, v_cols; ignore v_scrollsize }
ioctl VT_RESIZEX -> in struct vt_consize
ioctl VT_WAITEVENT -> struct vt_event { inout event; out oldev, newev; ignore pad }
unimplemented ioctl VT_SENDSIG

# A subcode byte comes first. A word-sized argument starts at the next word.
const word_characters_size = 16

ioctl TIOCLINUX -> u8 {
    in value
    switch value {
        case TIOCL_SETSEL { &value + 1 -> in struct tiocl_selection }
        case TIOCL_SELLOADLUT { &value + sizeof(u32) -> in byte[word_characters_size] }
        case TIOCL_SCROLLCONSOLE { &value + sizeof(u32) -> in s32 }
        case TIOCL_SETVESABLANK, TIOCL_SETKMSGREDIRECT { &value + 1 -> in u8 }
        case TIOCL_GETSHIFTSTATE, TIOCL_GETMOUSEREPORTING, TIOCL_GETKMSGREDIRECT { out value }
        case TIOCL_PASTESEL, TIOCL_UNBLANKSCREEN, TIOCL_GETFGCONSOLE, TIOCL_BLANKSCREEN,
             TIOCL_BLANKEDSCREEN, TIOCL_GETBRACKETEDPASTE {}
        default { unhandled "subcode" value }
    }
}
