/* Acts on --specs, --verify-specs and --record-ioctls. */
#include "authoring.h"

#include "internal/lifecycle.h"
#include "internal/options.h"
#include "internal/report.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>

static _Noreturn void refuse(const char *option, const char *file, const char *reason)
{
    char buffer[PATH_MAX];
    struct dc_text message = DC_TEXT(buffer);
    dc_text_format(&message, "%s: cannot use %s: %s", option, file, reason);
    dc_fatal(message.data);
}

/* Returns NULL, or why it failed. The file is never held open, so the program cannot meet it. */
static const char *append(const char *pattern, const char *bytes, size_t size)
{
    char path_buffer[PATH_MAX];
    char mistake_buffer[1];
    struct dc_text path = DC_TEXT(path_buffer);
    struct dc_text mistake = DC_TEXT(mistake_buffer);
    if (!dc_options_output_path(&path, pattern, &mistake))
        return "it is too long, or has a % that is not %p, %% or %q{a variable that is set}";
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path.data, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC,
                         0666);
    if (dc_failed(fd))
        return strerrordesc_np((int)-fd);
    DC_SYSCALL(SYS_write, fd, bytes, size);
    DC_SYSCALL(SYS_close, fd);
    return NULL;
}

void dc_append_line(const char *pattern, const struct dc_text *line)
{
    if (!line->overflowed)
        append(pattern, line->data, line->length);
}

static void check_output(const char *option, const char *pattern)
{
    const char *refusal = pattern ? append(pattern, "", 0) : NULL;
    if (refusal)
        refuse(option, pattern, refusal);
}

static void load(const char *name)
{
    char buffer[PATH_MAX];
    struct dc_text path = DC_TEXT(buffer);
    dc_options_input_path(&path, name);
    const char *refusal = dc_load_module(path.data);
    if (refusal)
        refuse("--specs", name, refusal);
}

static long watch(struct dc_call *call, bool has_spec, dc_syscall_performer *perform, void *context)
{
    if (has_spec && dc_options.verify_specs)
        return dc_perform_and_verify(call, perform, context);
    if (!has_spec && dc_options.record_ioctls)
        return dc_perform_and_record(call, perform, context);
    return dc_make_call(call, perform, context);
}

void dc_authoring_start(void)
{
    for (size_t i = 0; i < dc_options.specs.count; i++)
        load(dc_options.specs.items[i]);
    check_output("--record-ioctls", dc_options.record_ioctls);
    check_output("--confirmed-specs", dc_options.confirmed_specs);
    dc_hooks.advise = dc_advise_on_request;
    dc_hooks.after_unhandled = dc_suspect_request;
    if (dc_options.verify_specs || dc_options.record_ioctls)
        dc_hooks.perform = watch;
}
