include <asm/ioctls.h>
include <asm/termios.h>
include <linux/filter.h>
include <asm/siginfo.h>

ioctl TIOCSWINSZ -> struct winsize { in ws_row, ws_colm } #! struct winsize has no field 'ws_colm'; did you mean 'ws_col'?
ioctl TIOCGWINSZ -> struct winsize { out ws_row, ws_col } #! no direction: ws_xpixel, ws_ypixel
ioctl TCGETS -> out struct termio5 #! no type is called 'struct termio5'; did you mean 'struct termio
ioctl TCSETZ #! 'TCSETZ' is not a field, a parameter or a constant; did you mean 'TCSET
ioctl TCSETS -> struct termios #! say whether this is 'in'
ioctl TCSETSW -> in struct sock_fprog #! 'filter' is a pointer
ioctl TCSETSF -> in struct sigevent #! 'sigev_value' is a union
ioctl TCGETA -> in struct termios { c_cc -> in byte } #! 'c_cc' is unsigned char[19], not a number
ioctl TCSETA -> in struct termios { c_line: in u64 } #! u64 takes 8 bytes, but 'c_line' has 1
ioctl TCSETAW -> in struct termios { in c_cc[19] } #! 'c_cc' has no element 19
ioctl TCSETAF -> in struct winsize { tail: in byte[] } #! this array has no end
ioctl TCSBRK: struct winsize #! did you mean '-> in struct winsize'?
ioctl TCXONC -> in byte[1 << 40] #! an array must take 0 to 1073741824 bytes
ioctl TCFLSH -> in int filled ret #! 'filled' needs an output
ioctl TIOCSTI -> struct sigevent { in sigev_notify, sigev_signo; ignore sigev_value } #! no direction: _sigev_un
ioctl FIONREAD -> out int
ioctl TIOCINQ -> out int #! TIOCINQ has the number of FIONREAD, on line 21
ioctl TIOCEXCL on terminal #! no descriptor class is called 'terminal'
