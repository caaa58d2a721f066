# libc's struct termios is longer than the kernel's, which gets the flags and 19 control characters.
define _GNU_SOURCE
include <sys/ioctl.h>
include <termios.h>

const kernel_characters = 19

libc tcgetattr as ioctl(fd fd, ptr termios_p) {
    dispatch TCGETS { case TCGETS { termios_p -> out struct termios } }
}

libc tcsetattr as ioctl(fd fd, int optional_actions, ptr termios_p) {
    dispatch TCSETS + optional_actions {
        case TCSETS, TCSETSW, TCSETSF {
            termios_p -> struct termios {
                in c_iflag, c_oflag, c_cflag, c_lflag, c_line
                c_cc: in byte[kernel_characters]
                ignore c_ispeed, c_ospeed
            }
        }
        default {}
    }
}

libc tcdrain(fd) = ioctl(fd, TCSBRK, 1) cancellable
libc tcflow(fd, action) = ioctl(fd, TCXONC, action)
libc tcflush(fd, queue) = ioctl(fd, TCFLSH, queue)
