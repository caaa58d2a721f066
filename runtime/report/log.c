#include "log.h"

#include "internal/options.h"
#include "internal/private-fd.h"
#include "internal/report.h"
#include "own-signals.h"
#include "session.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct dc_private_fd log_fd;
static bool color_is_unwanted;

/* Returns 0 or -errno. */
static long write_all(int fd, const char *bytes, size_t length)
{
    while (length) {
        long written = DC_SYSCALL(SYS_write, fd, bytes, length);
        if (written == -EAGAIN) {
            DC_SYSCALL(SYS_poll, (&(struct pollfd){.fd = fd, .events = POLLOUT}), 1, -1);
        } else if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (written != -EINTR) {
            return written ? written : -EIO;
        }
    }
    return 0;
}

static void complain(const char *text)
{
    char buffer[2048];
    struct dc_text line = DC_TEXT(buffer);
    dc_text_format(&line, "defcheck: %.*s\n", (int)sizeof buffer - 16, text);
    write_all(STDERR_FILENO, line.data, line.length);
}

void dc_fatal(const char *text)
{
    complain(text);
    for (;;)
        DC_SYSCALL(SYS_exit_group, EXIT_FAILURE);
}

static bool open_file(struct dc_text *error)
{
    static char buffer[PATH_MAX];
    struct dc_text path = DC_TEXT(buffer);
    if (!dc_options_output_path(&path, dc_options.log_file, error))
        return false;
    /* Other processes may share the file, so only the launcher empties it. */
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path.data,
                         O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY | O_LARGEFILE, 0666);
    long failure = dc_failed(fd) ? -fd : dc_private_fd_hold(&log_fd, (int)fd) ? 0 : EMFILE;
    if (!dc_failed(fd))
        DC_SYSCALL(SYS_close, fd);
    if (failure)
        dc_text_format(error, "cannot write %s: %s", path.data, strerrordesc_np((int)failure));
    return !failure;
}

static bool open_descriptor(struct dc_text *error)
{
    if (dc_private_fd_hold(&log_fd, (int)dc_options.log_fd) || dc_options.log_fd == STDERR_FILENO)
        return true;
    dc_text_format(error, "--log-fd=%zu is not open", dc_options.log_fd);
    return false;
}

void dc_log_open(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    color_is_unwanted = (no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0);

    char buffer[512];
    struct dc_text error = DC_TEXT(buffer);
    if (dc_options.log_file ? open_file(&error) : open_descriptor(&error))
        return;
    if (!log_fd.number)
        dc_private_fd_hold(&log_fd, STDERR_FILENO);
    dc_session_reject(error.data);
}

bool dc_log_wants_color(void)
{
    struct termios settings;
    if (dc_options.color != DC_AUTO)
        return dc_options.color == DC_YES;
    return !color_is_unwanted && log_fd.number &&
           DC_SYSCALL(SYS_ioctl, log_fd.number, TCGETS, &settings) == 0;
}

/* A pipe keeps writes apart only up to PIPE_BUF, so longer text is cut between lines. */
static size_t indivisible_length(const char *lines)
{
    size_t length = strlen(lines);
    if (length <= PIPE_BUF || DC_SYSCALL(SYS_lseek, log_fd.number, 0, SEEK_CUR) != -ESPIPE)
        return length;
    const char *last_end = memrchr(lines, '\n', PIPE_BUF);
    return last_end ? (size_t)(last_end + 1 - lines) : PIPE_BUF;
}

static void admit_loss(int cause)
{
    static bool is_admitted;
    if (is_admitted || (!dc_options.log_file && dc_options.log_fd == STDERR_FILENO))
        return;
    is_admitted = true;
    char buffer[128];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "cannot write the log, so reports are lost: %s", strerrordesc_np(cause));
    complain(text.data);
}

struct dc_vector *dc_log_diversion;

void dc_divert_log(struct dc_vector *text)
{
    dc_log_diversion = text;
}

void dc_log_write(const char *lines)
{
    if (dc_log_diversion) {
        size_t length = strlen(lines);
        memcpy(dc_vector_extend(dc_log_diversion, length), lines, length);
        return;
    }
    if (!log_fd.number || dc_session_is_silent())
        return;
    uint64_t pending = dc_pending_signals();
    long result = 0;
    for (size_t length; *lines && result == 0; lines += length) {
        length = indivisible_length(lines);
        result = write_all(log_fd.number, lines, length);
    }
    if (result != 0) {
        admit_loss((int)-result);
        dc_discard_own_signal(SIGPIPE, pending);
        dc_discard_own_signal(SIGXFSZ, pending);
    }
}

void dc_log_print(const char *text)
{
    static char buffer[4 * PIPE_BUF];
    struct dc_text lines = DC_TEXT(buffer);
    long pid = DC_SYSCALL(SYS_getpid);
    do {
        size_t length = strcspn(text, "\n");
        dc_text_format(&lines, "==%ld== %.*s\n", pid, (int)length, text);
        text += length + (text[length] != '\0');
    } while (*text);
    buffer[lines.length - 1] = '\n';
    dc_log_write(lines.data);
}
