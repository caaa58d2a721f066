#include "profile.h"

static struct dc_profile profile;

void dc_put_name(FILE *output, const char *name)
{
    name = name && *name ? name : "???";
    dc_put_printable(output, name, strlen(name));
}

static void take_stack(uint64_t number, struct dc_message *request)
{
    struct dc_finding finding;
    dc_finding_decode(&finding, request);
    while (profile.stacks.count <= number)
        (void)DC_APPEND(profile.stacks);
    struct dc_trace *trace = &profile.stacks.items[number];
    *trace = finding.items[0];
    trace->text = xstrdup(trace->text);
    trace->count = dc_trace_shown_depth(trace);
    free(finding.items);
}

static void take_samples(struct dc_message *request)
{
    for (struct dc_field stack, bytes, calls, time;
         dc_message_next(request, &stack) && dc_message_next(request, &bytes) &&
         dc_message_next(request, &calls) && dc_message_next(request, &time);)
        if (stack.number < profile.stacks.count)
            *DC_APPEND(profile.samples) =
                (struct dc_sample){stack.number, bytes.number, calls.number, time.number};
}

static void render(enum dc_profile_format format, struct dc_message *request, FILE *output)
{
    struct dc_field pid = {0}, command = {0};
    dc_message_next(request, &pid);
    dc_message_next(request, &command);
    profile.pid = pid.number;
    profile.command = command.string;
    (format == DC_PROFILE_MASSIF ? dc_write_massif : dc_write_callgrind)(output, &profile);
    for (size_t i = 0; i < profile.stacks.count; i++) {
        free((char *)profile.stacks.items[i].text);
        free(profile.stacks.items[i].items);
    }
    free(profile.stacks.items);
    free(profile.samples.items);
    free(profile.snapshots.items);
    profile = (struct dc_profile){0};
}

void dc_profile_take(const struct dc_field *subject, struct dc_message *request, FILE *output)
{
    if (subject->tag == DC_REQUEST_PROFILE_STACK)
        take_stack(subject->number, request);
    else if (subject->tag == DC_REQUEST_PROFILE_SAMPLES)
        take_samples(request);
    else if (subject->tag == DC_REQUEST_PROFILE_RENDER)
        render((enum dc_profile_format)subject->number, request, output);
    else
        *DC_APPEND(profile.snapshots) = (struct dc_profile_snapshot){
            subject->number, subject->tag == DC_REQUEST_PROFILE_PEAK, profile.samples.count};
}
