// A speed counts once the flags ask for it, and a control character is named by its index.
// expect: ioctl(TCSETS2).c_ospeed
// expect: ioctl(TCSETS).c_cc[6]
// expect: not ).c_ispeed
// needs: kernel
#include "../../console/requests.h"

#include <asm/termbits.h>

int main(void)
{
    int master = open_device("/dev/ptmx");
    struct termios2 *settings = NEW(struct termios2);
    ASK(master, TCGETS, settings);
    settings->c_cflag = (settings->c_cflag & ~CBAUD) | BOTHER;
    ASK(master, TCSETS2, settings);

    UNSET(settings->c_cc[VMIN]);
    ASK(master, TCSETS, settings);
    return 0;
}
