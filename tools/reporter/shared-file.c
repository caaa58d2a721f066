#include "shared-file.h"

#include "held-files.h"
#include "text-output.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static void fail(struct dc_shared_file *file)
{
    if (!file->has_failed)
        file->failure = errno;
    file->has_failed = true;
}

static bool write_all(int fd, const char *text, off_t offset)
{
    for (size_t left = strlen(text); left;) {
        ssize_t written = offset < 0 ? write(fd, text, left) : pwrite(fd, text, left, offset);
        if (written <= 0)
            return false;
        text += written;
        left -= (size_t)written;
        offset += offset < 0 ? 0 : written;
    }
    return true;
}

void dc_shared_file_open(struct dc_shared_file *file, const char *path)
{
    if (path && file->path && strcmp(path, file->path) == 0)
        return;
    if (file->path)
        close(file->fd);
    free(file->path);
    *file = (struct dc_shared_file){.footer = file->footer};
    if (!path)
        return;
    struct stat status;
    file->path = xstrdup(path);
    file->is_seekable = stat(path, &status) != 0 || S_ISREG(status.st_mode);
    /* A socket cannot be opened by its name. */
    if (!file->is_seekable && dc_starts_with(path, DC_DESCRIPTOR_FOLDER))
        file->fd = dup((int)strtol(path + strlen(DC_DESCRIPTOR_FOLDER), NULL, 10));
    else
        file->fd = dc_open_output(path, file->is_seekable ? O_RDWR : O_WRONLY);
    if (file->fd < 0)
        fail(file);
}

/* Where the footer starts, or the end of a file that lacks it. */
static off_t end_of_content(const struct dc_shared_file *file)
{
    char last[64];
    off_t length = (off_t)strlen(file->footer);
    off_t end = lseek(file->fd, 0, SEEK_END);
    bool has_footer = end >= length && pread(file->fd, last, sizeof last, end - length) == length &&
                      memcmp(last, file->footer, (size_t)length) == 0;
    return has_footer ? end - length : end;
}

static void add_in_place(struct dc_shared_file *file, const char *header, const char *text)
{
    struct flock whole_file = {.l_type = F_WRLCK};
    fcntl(file->fd, F_SETLKW, &whole_file);
    off_t end = end_of_content(file);
    char *addition = concat(end ? "" : header, text, file->footer, NULL);
    if (!write_all(file->fd, addition, end)) {
        fail(file);
        /* Half an entry would spoil those before it. */
        if (ftruncate(file->fd, end) == 0 && end)
            write_all(file->fd, file->footer, end);
    }
    free(addition);
    whole_file.l_type = F_UNLCK;
    fcntl(file->fd, F_SETLK, &whole_file);
}

void dc_shared_file_add(struct dc_shared_file *file, const char *header, const char *text)
{
    if (!file->path || file->has_failed)
        return;
    if (file->is_seekable)
        add_in_place(file, header, text);
    else if (!write_all(file->fd, file->has_header ? "" : header, -1) ||
             !write_all(file->fd, text, -1))
        fail(file);
    file->has_header = true;
}

void dc_shared_file_close(struct dc_shared_file *file)
{
    if (file->path && !file->is_seekable)
        write_all(file->fd, file->footer, -1);
    dc_shared_file_open(file, NULL);
}

void dc_shared_file_admit_failure(struct dc_shared_file *file, FILE *log)
{
    if (file->failure)
        dc_print_line(log, "Cannot write %s, so it is incomplete: %s", file->path,
                      strerror(file->failure));
    file->failure = 0;
}
