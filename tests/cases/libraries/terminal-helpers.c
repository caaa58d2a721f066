// libc's helpers set some bits of a terminal's flags. The others stay unset until they are
// assigned.
// expect: Function param openpty(termp).c_oflag
// expect: Syscall param ioctl(TCSETS).c_cflag
// expect: not wrong count
// stock: yes
#include "tries.h"
#include <pty.h>

static struct termios known;

static struct termios *all_but(size_t flags_offset)
{
    struct termios *settings = fresh(sizeof *settings);
    size_t end = flags_offset + sizeof(tcflag_t);
    memcpy(settings, &known, flags_offset);
    memcpy((char *)settings + end, (char *)&known + end, sizeof known - end);
    return settings;
}

#define ALL_BUT(field) all_but(__builtin_offsetof(struct termios, field))

int main(void)
{
    int master, slave;
    NEED(openpty(&master, &slave, NULL, NULL, NULL) == 0 && tcgetattr(slave, &known) == 0);
    SILENT(NEED(openpty(&master, &slave, NULL, &known, NULL) == 0));
    REPORTED(openpty(&master, &slave, NULL, ALL_BUT(c_oflag), NULL));

    struct termios *settings = ALL_BUT(c_cflag);
    REPORTED(sink = (int)cfgetospeed(settings));
    SILENT(cfsetispeed(settings, B9600); cfsetospeed(settings, B9600));
    REPORTED(tcsetattr(master, TCSANOW, settings));

    settings = ALL_BUT(c_lflag);
    SILENT(cfmakeraw(settings));
    REPORTED(tcsetattr(master, TCSANOW, settings));

    settings = ALL_BUT(c_cflag);
    SILENT(cfsetspeed(settings, B9600); NEED(cfgetospeed(settings) == B9600));
    settings->c_cflag = B9600 | CS8 | CREAD;
    SILENT(NEED(tcsetattr(slave, TCSANOW, settings) == 0));
    return 0;
}
