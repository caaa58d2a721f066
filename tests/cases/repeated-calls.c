// A call that has been in order many times takes a quicker way, which must judge it the same.
// expect: Syscall param write(buf) points to uninitialised
// expect: Syscall param write(buf) points to unaddressable
// expect: Syscall param sendmsg(msg).msg_iov[1].iov_base
// expect: Syscall param ioctl(TIOCSWINSZ).ws_ypixel
// expect: Syscall param lseek(offset) contains
// expect: 5 errors from 5 contexts
#include "case.h"

#include <defcheck.h>

enum fault {
    NONE,
    UNSET,
    FREED
};

static void send_block(int fd, enum fault fault)
{
    char *volatile block = fresh(32);
    memset(block, 1, fault == UNSET ? 24 : 32);
    if (fault == FREED)
        free(block);
    NEED(write(fd, block, 32) == 32); /* NOLINT(clang-analyzer-unix.Malloc): the bug under test */
}

static void send_pieces(int fd, enum fault fault)
{
    char set[8] = {0};
    struct iovec pieces[] = {{set, sizeof set}, {fault ? fresh(8) : set, 8}};
    NEED(sendmsg(fd, &(struct msghdr){.msg_iov = pieces, .msg_iovlen = 2}, 0) == 16);
}

static void resize(int terminal, enum fault fault)
{
    struct winsize *size = fresh(sizeof *size);
    memset(size, 1, sizeof *size - (fault ? sizeof size->ws_ypixel : 0));
    NEED(ioctl(terminal, TIOCSWINSZ, size) == 0);
}

static void seek(int fd, enum fault fault)
{
    long *offset = fresh(sizeof *offset);
    if (!fault)
        *offset = 0;
    lseek(fd, *offset, SEEK_SET);
}

/* The reply equals what the block held, so only the post wrapper can define it. */
static void read_the_pattern(int fd)
{
    char *block = fresh(16);
    NEED(pread(fd, block, 16, 0) == 16);
    use(block, 16);
}

int main(void)
{
    int file = scratch(), terminal = posix_openpt(O_RDWR | O_NOCTTY), ends[2];
    NEED(terminal >= 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    for (int round = 0; round < 5; round++) {
        enum fault fault = round == 4 ? UNSET : NONE;
        send_block(file, fault);
        send_pieces(ends[0], fault);
        resize(terminal, fault);
        seek(file, fault);
    }
    send_block(file, FREED);

    char *pattern = fresh(16);
    DEFCHECK_MAKE_MEM_DEFINED(pattern, 16);
    NEED(pwrite(file, pattern, 16, 0) == 16);
    for (int round = 0; round < 5; round++)
        read_the_pattern(file);
    return 0;
}
