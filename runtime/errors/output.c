#include "output.h"

#include "reporter-rights.h"
#include "session.h"

#include "runtime/base/fatal.h"
#include "runtime/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>

static long open_path(struct dc_output *output, const char *path)
{
    uint64_t identity = dc_hash_text(path);
    /* A vfork child shares our variables but not our descriptors, so it keeps the open file. */
    if (output->fd.number && (output->identity == identity || !dc_session_is_ours()))
        return 0;
    long fd;
    /* Other processes may share the file, so only the launcher empties it. */
    if (!dc_reporter_open_output(path, &fd))
        fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path,
                        O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY | O_LARGEFILE,
                        DC_NEW_FILE_MODE);
    if (dc_failed(fd))
        return fd;
    bool is_held = dc_private_fd_hold(&output->fd, (int)fd);
    DC_SYSCALL(SYS_close, fd);
    if (is_held)
        output->identity = identity;
    return is_held ? 0 : -EMFILE;
}

bool dc_output_open(struct dc_output *output, const char *pattern, struct dc_text *error)
{
    static char buffer[PATH_MAX];
    uint64_t signal_mask = dc_session_enter();
    struct dc_text path = DC_TEXT(buffer);
    bool has_path = dc_options_output_path(&path, pattern, error);
    long result = has_path ? open_path(output, path.data) : 0;
    if (result != 0)
        dc_text_format(error, "cannot write %s: %s", path.data, strerrordesc_np((int)-result));
    dc_session_leave(signal_mask);
    return has_path && result == 0;
}

long dc_output_add(struct dc_output *output, const void *bytes, size_t size)
{
    uint64_t signal_mask = dc_session_enter();
    long result = output->fd.number ? dc_write_all(output->fd.number, bytes, size) : -EBADF;
    dc_session_leave(signal_mask);
    return result;
}
