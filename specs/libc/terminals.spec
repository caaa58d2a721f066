# libc's struct termios is longer than the kernel's. Reports name the request, as for ioctl().
define _GNU_SOURCE
include <sys/ioctl.h>
include <termios.h>

shape terminal_settings = struct termios {
    in c_iflag, c_oflag, c_cflag, c_lflag
    in c_cc[VINTR], c_cc[VQUIT], c_cc[VERASE], c_cc[VKILL], c_cc[VEOF], c_cc[VTIME]
    in c_cc[VMIN], c_cc[VSTART], c_cc[VSTOP], c_cc[VSUSP], c_cc[VEOL], c_cc[VREPRINT]
    in c_cc[VDISCARD], c_cc[VWERASE], c_cc[VLNEXT], c_cc[VEOL2]
    ignore *
}

libc tcgetattr as ioctl(fd fd, ptr termios_p) {
    dispatch TCGETS { case TCGETS { termios_p -> out struct termios } }
}

libc tcsetattr as ioctl(fd fd, int optional_actions, ptr termios_p) {
    termios_p -> struct termios {
        dispatch TCSETS + optional_actions {
            case TCSETS, TCSETSW, TCSETSF { self: terminal_settings }
            default {}
        }
        ignore *
    }
}

libc tcdrain(fd) = ioctl(fd, TCSBRK, 1) cancellable
libc tcflow(fd, action) = ioctl(fd, TCXONC, action)
libc tcflush(fd, queue) = ioctl(fd, TCFLSH, queue)
