#include "log.h"

#include "errors.h"
#include "ledger.h"
#include "lifecycle.h"
#include "output.h"
#include "protocol.h"
#include "session.h"

#include "runtime/base/fatal.h"
#include "runtime/base/signal-mask.h"
#include "runtime/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static struct dc_output log_output;
static bool color_is_unwanted;

static bool open_descriptor(struct dc_text *error)
{
    int fd = (int)dc_options.log_fd;
    if (log_output.fd.number && log_output.identity == (uint64_t)fd)
        return true;
    /* Below an unchecked program, the number may have come to mean one of that program's files. */
    bool is_the_runs =
        !dc_options.log_fd_identity || dc_options.log_fd_identity == dc_file_identity(fd);
    if ((is_the_runs && dc_private_fd_hold(&log_output.fd, fd)) || fd == STDERR_FILENO) {
        log_output.identity = (uint64_t)fd;
        return true;
    }
    dc_text_format(error, "--log-fd=%d is not open", fd);
    return false;
}

void dc_log_hand_over(struct dc_handover *handover)
{
    handover->log_fd = log_output.fd.number;
    handover->log_identity = log_output.identity;
}

void dc_log_take_over(void)
{
    if (log_output.fd.number)
        return;
    dc_private_fd_adopt(&log_output.fd, dc_inherited.log_fd);
    log_output.identity = dc_inherited.log_identity;
}

void dc_log_open(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    color_is_unwanted = (no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0);

    char buffer[512];
    struct dc_text error = DC_TEXT(buffer);
    if (dc_options.log_file ? dc_output_open(&log_output, dc_options.log_file, &error)
                            : open_descriptor(&error))
        return;
    if (log_output.fd.number && (dc_is_forked_child() || dc_inherited.log_fd)) {
        if (!dc_options.quiet)
            dc_log_print("This process can make no log of its own, and adds to this one");
        return;
    }
    if (!log_output.fd.number)
        dc_private_fd_hold(&log_output.fd, STDERR_FILENO);
    dc_reject_file(error.data);
}

bool dc_log_wants_color(void)
{
    struct termios settings;
    if (dc_options.color != DC_AUTO)
        return dc_options.color == DC_YES;
    return !color_is_unwanted && log_output.fd.number &&
           DC_SYSCALL(SYS_ioctl, log_output.fd.number, TCGETS, &settings) == 0;
}

size_t dc_log_identity(void)
{
    return log_output.fd.number ? dc_file_identity(log_output.fd.number) : 0;
}

/* A pipe keeps writes apart only up to PIPE_BUF, so longer text is cut between lines. */
static size_t indivisible_length(const char *lines)
{
    size_t length = strlen(lines);
    if (length <= PIPE_BUF || DC_SYSCALL(SYS_lseek, log_output.fd.number, 0, SEEK_CUR) != -ESPIPE)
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
    dc_complain(text.data);
}

struct dc_vector *dc_log_diversion;

void dc_divert_log(struct dc_vector *text)
{
    dc_log_diversion = text;
}

/* As 00:00:00:01.250, since the run began. */
static void add_time(struct dc_text *text)
{
    uint64_t ms = dc_run_milliseconds();
    unsigned parts[] = {ms / 86400000, ms / 3600000 % 24, ms / 60000 % 60, ms / 1000 % 60};
    for (size_t i = 0; i < DC_COUNT(parts); i++)
        dc_text_format(text, "%s%u%u", i ? ":" : "", parts[i] / 10, parts[i] % 10);
    unsigned fraction = ms % 1000;
    dc_text_format(text, ".%u%u%u ", fraction / 100, fraction / 10 % 10, fraction % 10);
}

static void write_whole(const char *lines)
{
    uint64_t pending = dc_pending_signals();
    long result = 0;
    for (size_t length; *lines && result == 0; lines += length) {
        length = indivisible_length(lines);
        result = dc_write_all(log_output.fd.number, lines, length);
    }
    if (result != 0) {
        admit_loss((int)-result);
        dc_discard_own_signal(SIGPIPE, pending);
        dc_discard_own_signal(SIGXFSZ, pending);
    }
}

static void write_with_times(const char *lines)
{
    static char buffer[2 * DC_MAX_MESSAGE];
    struct dc_text stamped = DC_TEXT(buffer);
    for (size_t length; *lines; lines += length) {
        length = strcspn(lines, "\n");
        length += lines[length] != '\0';
        size_t opening = dc_starts_with(lines, "==") ? strlen("==") : 0;
        dc_text_add_bytes(&stamped, lines, opening);
        if (opening)
            add_time(&stamped);
        dc_text_add_bytes(&stamped, lines + opening, length - opening);
        if (!lines[length] || stamped.length > DC_MAX_MESSAGE) {
            write_whole(stamped.data);
            stamped = DC_TEXT(buffer);
        }
    }
}

void dc_log_write(const char *lines)
{
    if (dc_log_diversion) {
        size_t length = strlen(lines);
        memcpy(dc_vector_extend(dc_log_diversion, length), lines, length);
        return;
    }
    if (log_output.fd.number && !dc_session_is_silent())
        (dc_options.time_stamp ? write_with_times : write_whole)(lines);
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
