/* The format that callgrind_annotate and KCachegrind read. Each kind of call is a function. */
#include "profile.h"

#include <inttypes.h>

/* `prefix` is "" for the function that the costs are in, and "c" for the one that it calls. */
static void write_function(FILE *output, const char *prefix, const struct dc_location *location)
{
    fprintf(output, "%sob=", prefix);
    dc_put_name(output, location->module);
    fprintf(output, "\n%sfl=", prefix);
    dc_put_name(output, location->file);
    fprintf(output, "\n%sfn=", prefix);
    dc_put_name(output, location->function);
    fputc('\n', output);
}

static void write_costs(FILE *output, unsigned line, const struct dc_sample *sample)
{
    fprintf(output, "%u %" PRIu64 " %" PRIu64 " %" PRIu64 "\n\n", line, sample->calls,
            sample->nanoseconds, sample->bytes);
}

void dc_write_callgrind(FILE *output, const struct dc_profile *profile)
{
    fprintf(output, "# callgrind format\nversion: 1\ncreator: defcheck\npid: %" PRIu64 "\ncmd: ",
            profile->pid);
    dc_put_name(output, profile->command);
    fputs("\npositions: line\nevents: Calls Nanoseconds Bytes\n\n", output);
    struct dc_sample total = {0};
    for (size_t i = 0; i < profile->samples.count; i++) {
        const struct dc_sample *sample = &profile->samples.items[i];
        const struct dc_trace *trace = &profile->stacks.items[sample->stack];
        const struct dc_location *callee =
            &(struct dc_location){.module = "kernel", .function = trace->text};
        write_function(output, "", callee);
        write_costs(output, 0, sample);
        for (size_t depth = 0; depth < trace->count; depth++) {
            const struct dc_location *caller = trace->items[depth].location;
            write_function(output, "", caller);
            /* callgrind_annotate warns of a file in which no line has a cost of its own. */
            write_costs(output, caller->line, &(struct dc_sample){0});
            write_function(output, "c", callee);
            fprintf(output, "calls=%" PRIu64 " %u\n", sample->calls, callee->line);
            write_costs(output, caller->line, sample);
            callee = caller;
        }
        total.calls += sample->calls;
        total.nanoseconds += sample->nanoseconds;
        total.bytes += sample->bytes;
    }
    fprintf(output, "totals: %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", total.calls, total.nanoseconds,
            total.bytes);
}
