# Terminals and pseudo-terminals: drivers/tty/tty_io.c, tty_ioctl.c, tty_jobctrl.c and pty.c.
#
# These are the kernel's structs; libc's struct termios is longer.
include <asm/termios.h>
import "../common/devices.spec"

# The line discipline is set by TIOCSETD alone, and the other control characters mean nothing.
shape settings = struct termios {
    in c_iflag, c_oflag, c_cflag, c_lflag
    in c_cc[VINTR], c_cc[VQUIT], c_cc[VERASE], c_cc[VKILL], c_cc[VEOF], c_cc[VTIME], c_cc[VMIN]
    in c_cc[VSTART], c_cc[VSTOP], c_cc[VSUSP], c_cc[VEOL], c_cc[VREPRINT], c_cc[VDISCARD]
    in c_cc[VWERASE], c_cc[VLNEXT], c_cc[VEOL2]
    ignore *
}

# Every program asks these two of any descriptor, so they spare the look-up of its class.
ioctl TCGETS -> out struct termios
ioctl TIOCGWINSZ -> out struct winsize

ioctl TIOCSWINSZ on tty -> in struct winsize
ioctl TIOCGLCKTRMIOS on tty -> out struct termios
ioctl TCSETS, TCSETSW, TCSETSF, TIOCSLCKTRMIOS on tty -> settings

ioctl TCGETS2 on tty -> out struct termios2
ioctl TCSETS2, TCSETSW2, TCSETSF2 on tty -> struct termios2 {
    self: settings
    if (c_cflag & CBAUD) == BOTHER { in c_ospeed }
    if (c_cflag >> IBSHIFT & CBAUD) == BOTHER { in c_ispeed }
    ignore *
}

ioctl TCGETA on tty -> out struct termio
ioctl TCSETA, TCSETAW, TCSETAF on tty -> in struct termio { c_cc: in u8[VMIN + 1]; ignore c_line }
unimplemented ioctl TCGETX, TCSETX, TCSETXF, TCSETXW on tty

ioctl TIOCEXCL, TIOCNXCL, TIOCCONS, TIOCVHANGUP, TIOCNOTTY, TIOCSBRK, TIOCCBRK on tty
ioctl TCSBRK, TCSBRKP, TCXONC, TCFLSH on tty: int
ioctl TIOCGEXCL, TIOCGETD, TIOCGDEV, TIOCGSOFTCAR, TIOCGPGRP, TIOCGSID on tty -> out int
ioctl TIOCSETD, TIOCSSOFTCAR, TIOCSPGRP on tty -> in int
ioctl TIOCSTI on tty -> in u8

# The argument counts only when root takes a terminal from another session; callers often omit it.
ioctl TIOCSCTTY on tty

# Sockets answer this too, as SIOCOUTQ.
ioctl TIOCOUTQ -> out int

ioctl TIOCGPTN, TIOCGPTLCK, TIOCGPKT on tty -> out int
ioctl TIOCSPTLCK, TIOCPKT on tty -> in int
ioctl TIOCSIG on tty: int
ioctl TIOCGPTPEER on tty { arg: in int; creates fd ret }
