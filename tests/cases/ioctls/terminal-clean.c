// Terminal requests with only their inputs set, and every output used.
// expect: clean
// expect: not unhandled
// needs: kernel
#include "../../console/requests.h"

#include <asm/termbits.h>

int main(void)
{
    int master = open_device("/dev/ptmx");
    ASK(master, TIOCSPTLCK, &(int){0});
    GIVES(master, TIOCGPTN, int);
    GIVES(master, TIOCGPKT, int);
    int slave = ASK(master, TIOCGPTPEER, O_RDWR | O_NOCTTY);

    GIVES(slave, TCGETS, struct termios);
    GIVES(slave, TCGETA, struct termio);
    GIVES(slave, TIOCGWINSZ, struct winsize);
    GIVES(slave, TIOCGETD, int);
    GIVES(slave, TIOCGEXCL, int);
    GIVES(slave, TIOCOUTQ, int);
    GIVES(slave, FIONREAD, int);
    ASK(slave, TCFLSH, TCIOFLUSH);
    ASK(slave, TCXONC, TCOON);

    struct termios2 *settings = NEW(struct termios2);
    FILLS(slave, TCGETS2, settings, *settings);
    UNSET(settings->c_ispeed);
    UNSET(settings->c_ospeed);
    UNSET(settings->c_cc[NCCS - 1]);
    ASK(slave, TCSETS2, settings);
    ASK(slave, TCSETSW, settings);
    return 0;
}
