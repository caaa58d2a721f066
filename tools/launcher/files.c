/* The files that the options name. */
#include "launcher.h"

#include "runtime/errors/protocol.h"
#include "runtime/options/options.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool any_input(bool (*test)(const struct stat *input, const struct stat *other),
                      const struct stat *other)
{
    const struct dc_option_list *suppressions = &dc_options.suppressions;
    for (size_t i = 0; i <= suppressions->count; i++) {
        const char *path = i < suppressions->count ? suppressions->items[i] : dc_options.baseline;
        struct stat input;
        if (path && stat(path, &input) == 0 && test(&input, other))
            return true;
    }
    return false;
}

static bool is_same_file(const struct stat *input, const struct stat *other)
{
    return input->st_dev == other->st_dev && input->st_ino == other->st_ino;
}

static bool is_pipe(const struct stat *input, const struct stat *unused)
{
    (void)unused;
    return S_ISFIFO(input->st_mode);
}

void dc_check_input_files(const char *runtime_folder, const char *options)
{
    /* A pipe can be read only once, so that is left to the runtime's start. */
    if ((!dc_options.suppressions.count && !dc_options.baseline) || any_input(is_pipe, NULL))
        return;
    char *path = dc_format("%s/" DC_REPORTER_NAME, runtime_folder);
    char *arguments[] = {DC_REPORTER_NAME, "--check", (char *)options, NULL};
    pid_t reporter;
    int status = 0;
    int failure = posix_spawn(&reporter, path, NULL, NULL, arguments, (char *[]){NULL});
    if (failure)
        error(EXIT_FAILURE, failure, "cannot run %s", path);
    if (waitpid(reporter, &status, 0) == reporter && status != 0)
        exit(EXIT_FAILURE);
}

/* Returns -1 if there is nothing to empty. */
static int open_output(const char *option, const char *pattern)
{
    char path_buffer[PATH_MAX];
    char mistake_buffer[1024];
    struct dc_text path = DC_TEXT(path_buffer);
    struct dc_text mistake = DC_TEXT(mistake_buffer);
    struct stat file;
    if (!pattern)
        return -1;
    if (!dc_options_output_path(&path, pattern, &mistake))
        error(EXIT_FAILURE, 0, "%s: %s", option, mistake.data);
    if (stat(path.data, &file) == 0) {
        /* A pipe's reader would take our close for the end. */
        if (S_ISFIFO(file.st_mode) || S_ISCHR(file.st_mode))
            return -1;
        if (any_input(is_same_file, &file))
            error(EXIT_FAILURE, 0, "%s would overwrite %s, which this run reads", option, pattern);
    }
    int fd = open(path.data, O_WRONLY | O_CREAT | O_CLOEXEC, DC_NEW_FILE_MODE);
    if (fd < 0)
        error(EXIT_FAILURE, errno, "%s: cannot write %s", option, path.data);
    return fd;
}

static void require_writable(const char *option, size_t fd)
{
    int mode = fcntl((int)fd, F_GETFL);
    if (mode < 0 || (mode & O_ACCMODE) == O_RDONLY)
        error(EXIT_FAILURE, 0, "%s=%zu is not open for writing", option, fd);
}

void dc_empty_output_files(void)
{
    if (!dc_options.log_file && dc_options.log_fd != STDERR_FILENO)
        require_writable("--log-fd", dc_options.log_fd);
    if (dc_options.xml_fd)
        require_writable("--xml-fd", dc_options.xml_fd);

    /* All are opened first, so that a mistake in one name empties no file. */
    int fds[] = {
        open_output("--log-file", dc_options.log_file),
        open_output("--xml-file", dc_options.xml_fd ? NULL : dc_options.xml_file),
        open_output("--save-baseline", dc_options.save_baseline),
    };
    for (size_t i = 0; i < DC_COUNT(fds); i++)
        if (fds[i] >= 0 && (ftruncate(fds[i], 0) != 0 || close(fds[i]) != 0))
            error(EXIT_FAILURE, errno, "cannot empty an output file");
}
