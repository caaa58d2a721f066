// Programs learn what a descriptor is by asking it a terminal's, a console's or a disk's question.
// expect: clean
// expect: not unhandled
// stock: yes
#include "case.h"

#include <linux/fs.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <termios.h>

static void probe(int fd)
{
    static const unsigned long questions[] = {TIOCGWINSZ, TIOCGPGRP,   TIOCMGET,    TIOCGSID,
                                              KDGKBTYPE,  VT_GETSTATE, BLKGETSIZE64};
    void *reply = fresh(sizeof(struct termios));
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++)
        NEED(ioctl(fd, questions[i], reply) == -1);
    NEED(!isatty(fd) && tcflush(fd, TCIFLUSH) == -1);

    /* Careless, but the kernel reads none of what the failed call left unset. */
    NEED(tcgetattr(fd, reply) == -1 && ioctl(fd, TCSETS, reply) == -1);
}

int main(void)
{
    int ends[2];
    NEED(pipe(ends) == 0);
    probe(ends[0]);
    probe(scratch());
    probe(open("/dev/null", O_RDONLY));
    return 0;
}
