// After a short transfer, bytes far down a buffer are checked only once the kernel gets to them.
// expect: Syscall param write(buf) points to uninitialised
// expect: Syscall param writev(iov)[1].iov_base points to uninitialised
// expect: Syscall param sendmsg(msg).msg_iov[1].iov_base points to uninitialised
// expect: Syscall param read(buf) points to unaddressable
// stock: yes
// needs: kernel
#include "case.h"
#include <defcheck.h>

#define SIZE ((ssize_t)8 << 20)
#define STEP ((ssize_t)512 << 10)

static char drain[STEP];

static ssize_t offer(int how, int fd, char *data, size_t size)
{
    struct iovec parts[] = {{data, 1024}, {data + 1024, size - 1024}};
    if (how == 0)
        return write(fd, data, size);
    if (how == 1)
        return writev(fd, parts, 2);
    return sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0);
}

static void send_in_parts(int how, const int *ends)
{
    char *data = fresh(SIZE);
    size_t hole = SIZE / 2 + 300000;
    memset(data, 1, hole);
    memset(data + hole + 16, 1, SIZE - hole - 16);
    uintptr_t errors = DEFCHECK_COUNT_ERRORS;
    for (size_t sent = 0; sent <= hole;) {
        NEED(DEFCHECK_COUNT_ERRORS == errors || hole - sent < STEP);
        while (read(ends[1], drain, sizeof drain) > 0)
            continue;
        ssize_t taken = offer(how, ends[0], data + sent, SIZE - sent);
        NEED(taken > 0);
        sent += taken;
    }
    NEED(DEFCHECK_COUNT_ERRORS > errors);
}

/* A file takes it all at once, far beyond what was checked before the call. */
static void send_at_once(void)
{
    uintptr_t errors = DEFCHECK_COUNT_ERRORS;
    NEED(write(scratch(), memset(fresh(SIZE), 1, SIZE - 8), SIZE) == SIZE);
    NEED(DEFCHECK_COUNT_ERRORS == errors + 1);
}

static void receive_in_parts(void)
{
    int file = scratch();
    char *buffer = fresh(SIZE);
    NEED(ftruncate(file, STEP) == 0 && read(file, buffer, SIZE) == STEP);
    NEED(read(file, buffer, SIZE) == 0);
    DEFCHECK_MAKE_MEM_NOACCESS(buffer + 2 * STEP, 8);
    uintptr_t errors = DEFCHECK_COUNT_ERRORS;
    NEED(read(file, buffer, SIZE) == 0 && DEFCHECK_COUNT_ERRORS == errors);
    NEED(read(file, buffer + 3 * STEP, SIZE) == 0 && DEFCHECK_COUNT_ERRORS == errors + 1);
    NEED(ftruncate(file, 4 * STEP) == 0 && read(file, buffer, SIZE) == 3 * STEP);
    NEED(DEFCHECK_COUNT_ERRORS == errors + 2);
}

int main(void)
{
    int ends[2];
    NEED(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    NEED(setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){100000}, sizeof(int)) == 0);
    /* The second write is tried by the quick wrapper. */
    NEED(write(ends[0], "", 1) == 1);
    NEED(write(ends[0], calloc(4, SIZE), 4 * SIZE) > 0);
    send_in_parts(0, ends);
    send_in_parts(1, ends);
    send_in_parts(2, ends);
    send_at_once();
    receive_in_parts();
    return 0;
}
