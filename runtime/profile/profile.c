/* The start and end of the accounts. */
#include "profile.h"

#include "runtime/errors/errors.h"
#include "runtime/errors/lifecycle.h"
#include "runtime/errors/output.h"
#include "runtime/options/options.h"

#include <limits.h>
#include <string.h>

static struct dc_output memory_profile, call_profile;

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

static void save(struct dc_output *file, const char *pattern, const struct dc_vector *contents,
                 void (*complain)(const char *))
{
    char buffer[PATH_MAX];
    struct dc_text error = DC_TEXT(buffer);
    if (!dc_output_open(file, pattern, &error)) {
        complain(error.data);
        return;
    }
    DC_SYSCALL(SYS_ftruncate, file->fd.number, 0);
    long result = dc_output_add(file, contents->data, contents->size);
    if (result != 0) {
        dc_text_format(&error, "cannot write %s: %s", pattern, strerrordesc_np((int)-result));
        complain(error.data);
    }
}

static void write_profile(struct dc_output *file, const char *pattern,
                          void (*render)(struct dc_vector *))
{
    if (!is_ours(pattern))
        return;
    struct dc_vector contents = {0};
    render(&contents);
    save(file, pattern, &contents, dc_warn);
    dc_vector_release(&contents);
}

void dc_profiling_start(void)
{
    const char *patterns[] = {dc_options.massif_out_file, dc_options.callgrind_out_file};
    struct dc_output *files[] = {&memory_profile, &call_profile};
    for (size_t i = 0; i < DC_COUNT(patterns); i++)
        if (is_ours(patterns[i]))
            save(files[i], patterns[i], &(struct dc_vector){0}, dc_reject_file);
    if (dc_options.massif_out_file)
        dc_memory_profile_start();
    if (patterns[0] || patterns[1] || dc_options.track_fds || dc_options.track_resources)
        dc_call_meter = meter;
}

void dc_profiling_after_fork(void)
{
    dc_profiling_lock = (struct dc_lock){0};
    dc_resources_after_fork();
}

void dc_profiling_finish(void)
{
    dc_resources_report(true);
    write_profile(&memory_profile, dc_options.massif_out_file, dc_memory_profile_render);
    write_profile(&call_profile, dc_options.callgrind_out_file, dc_call_profile_render);
    if (dc_options.massif_out_file && !dc_options.quiet)
        dc_memory_profile_print_growth();
}

void dc_profiling_print_status(void)
{
    dc_resources_report(false);
    if (dc_options.massif_out_file)
        dc_memory_profile_print_growth();
}
