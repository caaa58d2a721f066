/* Acts on --specs, --verify-specs and --record-ioctls. */
#include "authoring.h"

#include "runtime/errors/errors.h"
#include "runtime/errors/output.h"
#include "runtime/options/options.h"

#include <dlfcn.h>
#include <limits.h>

static void refuse(const char *option, const char *file, const char *reason)
{
    char buffer[PATH_MAX];
    struct dc_text message = DC_TEXT(buffer);
    dc_text_format(&message, "%s: cannot use %s: %s", option, file, reason);
    dc_reject_file(message.data);
}

static struct dc_output *output_for(const char *pattern)
{
    static struct dc_output recorded, confirmed;
    return pattern == dc_options.record_ioctls ? &recorded : &confirmed;
}

void dc_append_line(const char *pattern, const struct dc_text *line)
{
    char ignored[1];
    struct dc_text error = DC_TEXT(ignored);
    if (line->overflowed)
        return;
    /* With %p a child has a file of its own, if it can make one. */
    dc_output_open(output_for(pattern), pattern, &error);
    dc_output_add(output_for(pattern), line->data, line->length);
}

static void check_output(const char *option, const char *pattern)
{
    char buffer[PATH_MAX];
    struct dc_text error = DC_TEXT(buffer);
    if (pattern && !dc_output_open(output_for(pattern), pattern, &error))
        refuse(option, pattern, error.data);
}

static void load(const char *name)
{
    char buffer[PATH_MAX];
    struct dc_text path = DC_TEXT(buffer);
    dc_options_input_path(&path, name);
    const char *refusal = dc_load_module(path.data);
    if (refusal) {
        refuse("--specs", name, refusal);
        return;
    }
    dc_note_spec_module(
        (uintptr_t)dlsym(dlopen(path.data, RTLD_NOW | RTLD_NOLOAD), "defcheck_module"));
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
