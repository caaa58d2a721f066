/* Finds the errors that are the same, and those that have one origin. */
#include "results.h"

#include "runtime/base/text.h"
#include "tools/reporter/finding.h"

#include <inttypes.h>

#define VARIABLE "variable '"

static bool is_programs(const struct dc_call *call)
{
    const char *module = lbasename(call->module);
    return !dc_starts_with(module, "libc.so.") && !dc_starts_with(module, "vgpreload");
}

const struct dc_call *dc_main_call(const struct dc_passage *passage)
{
    const struct dc_call *first = NULL;
    for (size_t i = 0; i < passage->count; i++) {
        const struct dc_call *call = &passage->items[i];
        if (is_programs(call) && call->file)
            return call;
        if (is_programs(call) && !first)
            first = call;
    }
    return first;
}

/* Of an address, only its place in a page is the same in every run. */
static void put_calls(FILE *key, const struct dc_passage *passage, size_t most)
{
    for (size_t i = 0; i < passage->count && most; i++) {
        const struct dc_call *call = &passage->items[i];
        if (!is_programs(call))
            continue;
        if (call->file)
            fprintf(key, "\n%s:%u", call->file, call->line);
        else
            fprintf(key, "\n%s %s %" PRIx64, lbasename(call->module), call->function,
                    call->address % DC_PAGE_SIZE);
        most--;
    }
}

static char *context_key(const struct dc_merged_error *error)
{
    struct dc_buffer key;
    bool is_leak = dc_starts_with(error->kind, "Leak_");
    fprintf(dc_buffer_open(&key), "%s %s", error->kind, is_leak ? "" : error->items[0].text);
    put_calls(key.stream, &error->items[0], is_leak ? SIZE_MAX : DC_CONTEXT_FRAMES);
    return dc_buffer_close(&key);
}

/* An origin that a report states is better than the place where the bytes lie now. */
static const struct dc_passage *find_origin(const struct dc_merged_error *error)
{
    const struct dc_passage *found = NULL;
    for (size_t i = 1; i < error->count; i++) {
        const struct dc_passage *passage = &error->items[i];
        if (strstr(passage->text, "created by"))
            return passage;
        if (strstr(passage->text, "alloc'd") && passage->count)
            found = passage;
        if (dc_starts_with(passage->text, "Address") && strstr(passage->text, VARIABLE))
            found = passage;
    }
    return found;
}

/* Returns how the origin is called, and writes what tells it from others. */
static char *identify_origin(const struct dc_passage *origin, FILE *key)
{
    const char *variable = strstr(origin->text, VARIABLE);
    const struct dc_call *call = dc_main_call(origin);
    if (variable) {
        const char *end = strstr(variable, ", on ");
        char *name = xstrndup(variable, end ? (size_t)(end - variable) : strlen(variable));
        fputs(name, key);
        return name;
    }
    if (!call)
        return NULL;
    put_calls(key, origin, DC_CONTEXT_FRAMES);
    char *place = dc_phrase_call(call);
    char *name = concat("memory from ", place, NULL);
    free(place);
    return name;
}

static struct dc_group *group_for(struct dc_results *results, const struct dc_merged_error *error)
{
    static struct dc_map groups;
    struct dc_buffer key;
    const struct dc_passage *origin = find_origin(error);
    dc_buffer_open(&key);
    char *name = origin ? identify_origin(origin, key.stream) : NULL;
    dc_buffer_close(&key);
    struct dc_group *group =
        name ? dc_map_obtain(&groups, key.data, sizeof *group) : xcalloc(1, sizeof *group);
    free(key.data);
    if (group->count) {
        free(name);
    } else {
        group->origin = name;
        *DC_APPEND(*results) = group;
    }
    return group;
}

struct dc_merged_error *dc_merge_error(struct dc_results *results,
                                       const struct dc_merged_error *error)
{
    static struct dc_map contexts;
    char *key = context_key(error);
    struct dc_merged_error *merged = dc_map_obtain(&contexts, key, sizeof *merged);
    free(key);
    if (!merged->count) {
        struct dc_group *group = group_for(results, error);
        *merged = *error;
        *DC_APPEND(*group) = merged;
    }
    return merged;
}
