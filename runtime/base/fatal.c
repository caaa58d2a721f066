#include "fatal.h"

#include "text.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

long dc_write_all(int fd, const void *bytes, size_t size)
{
    for (const char *rest = bytes; size;) {
        long written = DC_SYSCALL(SYS_write, fd, rest, size);
        if (written == -EAGAIN) {
            DC_SYSCALL(SYS_poll, (&(struct pollfd){.fd = fd, .events = POLLOUT}), 1, -1);
        } else if (written > 0) {
            rest += written;
            size -= (size_t)written;
        } else if (written != -EINTR) {
            return written ? written : -EIO;
        }
    }
    return 0;
}

void dc_complain(const char *text)
{
    char buffer[2048];
    struct dc_text line = DC_TEXT(buffer);
    dc_text_format(&line, "defcheck: %.*s\n", (int)sizeof buffer - 16, text);
    dc_write_all(STDERR_FILENO, line.data, line.length);
}

void dc_fatal(const char *text)
{
    dc_complain(text);
    for (;;)
        DC_SYSCALL(SYS_exit_group, EXIT_FAILURE);
}
