/* Tells a new terminal its size. Programs that draw images will read the two pixel fields. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>

static int resize(int terminal, unsigned short rows, unsigned short columns)
{
    struct winsize size;
    size.ws_row = rows;
    size.ws_col = columns;
    return ioctl(terminal, TIOCSWINSZ, &size);
}

int main(void)
{
    int terminal = open("/dev/ptmx", O_RDWR | O_NOCTTY);
    if (terminal < 0 || resize(terminal, 24, 80) < 0) {
        perror("/dev/ptmx");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
