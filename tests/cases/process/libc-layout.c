// A call that libc converts is checked in libc's layout, once, under the trapped call's name.
// expect: Syscall param ioctl(TCSETSW).c_lflag
// expect: Syscall param ppoll(tmo_p).tv_nsec
// expect: 2 errors from 2 contexts
#include "process.h"

#include <poll.h>
#include <termios.h>

int main(void)
{
    struct termios *modes = fresh(sizeof *modes);
    modes->c_iflag = modes->c_oflag = modes->c_cflag = modes->c_line = 0;
    memset(modes->c_cc, 0, sizeof modes->c_cc);
    tcsetattr(scratch(), TCSADRAIN, modes);

    struct timespec timeout;
    timeout.tv_sec = 0;
    ppoll(&(struct pollfd){.fd = scratch(), .events = POLLOUT}, 1, &timeout, NULL);
    return 0;
}
