/* The start and end of the accounts. */
#include "usage.h"

#include "internal/lifecycle.h"
#include "internal/options.h"
#include "internal/report.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>

#define NEW_FILE_MODE 0666

static long meter(const struct dc_metered_call *call)
{
    bool is_timed = dc_options.callgrind_out_file && dc_options.checking;
    dc_resources_before_call(call->syscall);
    int64_t start = is_timed ? dc_nanoseconds_now() : 0;
    long result = call->perform(call->syscall, call->context);
    if (is_timed)
        dc_call_profile_add(call, result, dc_nanoseconds_now() - start);
    return result;
}

/* Without %p in its name, a file is the first process's alone. */
static bool is_ours(const char *pattern)
{
    return pattern && (dc_is_first_process() || strstr(pattern, "%p"));
}

static void save(const char *pattern, const struct dc_vector *contents,
                 void (*complain)(const char *))
{
    char path_buffer[PATH_MAX], error_buffer[PATH_MAX];
    struct dc_text path = DC_TEXT(path_buffer), error = DC_TEXT(error_buffer);
    if (!dc_options_output_path(&path, pattern, &error)) {
        complain(error.data);
        return;
    }
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path.data, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                         NEW_FILE_MODE);
    long result = fd;
    for (size_t done = 0; done < contents->size && result >= 0; done += (size_t)result)
        result =
            DC_SYSCALL(SYS_write, fd, (const char *)contents->data + done, contents->size - done);
    DC_SYSCALL(SYS_close, fd);
    if (result < 0) {
        dc_text_format(&error, "cannot write %s: %s", path.data, strerrordesc_np((int)-result));
        complain(error.data);
    }
}

static void write_profile(const char *pattern, void (*render)(struct dc_vector *))
{
    if (!is_ours(pattern))
        return;
    struct dc_vector file = {0};
    render(&file);
    save(pattern, &file, dc_warn);
    dc_vector_release(&file);
}

void dc_usage_start(void)
{
    const char *patterns[] = {dc_options.massif_out_file, dc_options.callgrind_out_file};
    for (size_t i = 0; i < DC_COUNT(patterns); i++)
        if (is_ours(patterns[i]))
            save(patterns[i], &(struct dc_vector){0}, dc_fatal);
    if (dc_options.massif_out_file)
        dc_memory_profile_start();
    if (patterns[0] || patterns[1] || dc_options.track_fds || dc_options.track_resources)
        dc_call_meter = meter;
}

void dc_usage_after_fork(void)
{
    dc_usage_lock = (struct dc_lock){0};
}

void dc_usage_finish(void)
{
    dc_resources_report(true);
    write_profile(dc_options.massif_out_file, dc_memory_profile_render);
    write_profile(dc_options.callgrind_out_file, dc_call_profile_render);
    if (dc_options.massif_out_file && !dc_options.quiet)
        dc_memory_profile_print_growth();
}

void dc_usage_print_status(void)
{
    dc_resources_report(false);
    if (dc_options.massif_out_file)
        dc_memory_profile_print_growth();
}
