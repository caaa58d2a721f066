// An argument or field that holds the pattern is unset, in a first call and in quick repeats.
// expect: not wrong count
// expect: Syscall param lseek(offset) contains uninitialised byte(s)
// expect: l_linger points to uninitialised byte(s)
// expect: ioctl(TIOCSWINSZ).ws_xpixel points to uninitialised byte(s)
// expect: ERROR SUMMARY: 18 errors
// stock: yes
#include "unset.h"

static void arguments(int fd, size_t offset)
{
    long whole = 0;
    int half = 0;
    SILENT(syscall(SYS_lseek, fd, whole, SEEK_SET));
    put_unset(&whole, 0, sizeof whole);
    put_unset(&half, offset, sizeof half);
    REPORTED(syscall(SYS_lseek, fd, whole, SEEK_SET));
    REPORTED(syscall(SYS_lseek, fd, (long)half, SEEK_SET));
    REPORTED(listen(fd, half));
    /* The kernel does not read this one. */
    SILENT(fcntl(fd, F_GETFL, half));
}

static void fields(int fd, size_t offset)
{
    struct linger linger = {1, 1};
    SILENT(setsockopt(fd, SOL_SOCKET, SO_LINGER, &linger, sizeof linger));
    put_unset(&linger.l_linger, offset, sizeof linger.l_linger);
    REPORTED(setsockopt(fd, SOL_SOCKET, SO_LINGER, &linger, sizeof linger));
}

static void narrow_fields(int terminal, size_t offset)
{
    _Alignas(int) struct winsize size = {24, 80, 0, 0};
    put_unset(&size.ws_ypixel, offset + 2, 2);
    SILENT(ioctl(terminal, TIOCSWINSZ, &size));
    put_unset(&size.ws_xpixel, offset, 4);
    REPORTED(ioctl(terminal, TIOCSWINSZ, &size));
}

static void signal_mask(void)
{
    struct sigaction action = {.sa_handler = SIG_IGN}, old;
    put_unset(&action.sa_mask, 0, sizeof action.sa_mask);
    REPORTED(sigaction(SIGWINCH, &action, NULL));
    /* The kernel hands the mask back, and to restore it is no second bug. */
    SILENT(sigaction(SIGWINCH, NULL, &old); sigaction(SIGWINCH, &old, NULL));
}

int main(void)
{
    int fd = socket(AF_UNIX, SOCK_STREAM, 0), terminal = posix_openpt(O_RDWR | O_NOCTTY);
    NEED(fd >= 0 && terminal >= 0);
    for (size_t round = 0; round < 3; round++) {
        arguments(fd, 4 * round);
        fields(fd, 4 * round);
        narrow_fields(terminal, 4 * round);
        signal_mask();
    }
    return 0;
}
