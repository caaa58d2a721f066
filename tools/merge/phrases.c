/* The wording that all formats share. */
#include "results.h"

#include <inttypes.h>

#define MAX_COMMANDS 3

char *dc_phrase_call(const struct dc_call *call)
{
    const char *function = *call->function ? call->function : "???";
    if (call->file)
        return xasprintf("%s (%s:%u)", function, lbasename(call->file), call->line);
    return *call->module ? xasprintf("%s (in %s)", function, call->module) : xstrdup(function);
}

static void put_count(FILE *stream, uint64_t count, const char *one, const char *many)
{
    fprintf(stream, "%" PRIu64 " %s", count, count == 1 ? one : many);
}

char *dc_phrase_count(const struct dc_merged_error *error)
{
    struct dc_buffer phrase;
    FILE *stream = dc_buffer_open(&phrase);
    if (error->leaked_bytes)
        put_count(stream, error->leaked_bytes, "byte", "bytes");
    else
        put_count(stream, error->errors, "time", "times");
    fputs(" in ", stream);
    put_count(stream, error->processes, "process", "processes");
    size_t named = dc_min(error->commands.count, MAX_COMMANDS);
    for (size_t i = 0; i < named; i++)
        fprintf(stream, "%s%s", i ? "; " : ": ", error->commands.items[i]);
    if (named < error->commands.count)
        fprintf(stream, "; and %zu more", error->commands.count - named);
    return dc_buffer_close(&phrase);
}

char *dc_phrase_group(const struct dc_group *group)
{
    if (group->count > 1)
        return xasprintf("%u reports have one origin: %s", (unsigned)group->count, group->origin);
    const struct dc_merged_error *error = group->items[0];
    const struct dc_call *call = dc_main_call(&error->items[0]);
    char *place = call ? dc_phrase_call(call) : NULL;
    char *phrase = concat(error->kind, place ? " in " : "", place, NULL);
    free(place);
    return phrase;
}

char *dc_phrase_totals(const struct dc_results *results)
{
    struct dc_buffer phrase;
    FILE *stream = dc_buffer_open(&phrase);
    fprintf(stream, "%" PRIu64 " errors from %zu contexts, in ", results->errors,
            results->contexts);
    put_count(stream, results->count, "group", "groups");
    fputs(", from ", stream);
    put_count(stream, results->files, "file", "files");
    fputs(" of results", stream);
    if (results->unfinished_files)
        fprintf(stream, "; %zu ended without a summary", results->unfinished_files);
    return dc_buffer_close(&phrase);
}
