/* Merged results as SARIF 2.1.0, for code scanning. */
#include "results.h"

#include "runtime/base/text.h"

#include <jansson.h>
#include <libxml/uri.h>

#define ROOT_ID "SRCROOT"

/* In a message, braces would mark an argument and square brackets a link. */
static json_t *message(const char *text)
{
    struct dc_buffer plain;
    FILE *stream = dc_buffer_open(&plain);
    for (; *text; text++) {
        if (strchr("{}", *text))
            fputc(*text, stream);
        else if (strchr("[]\\", *text))
            fputc('\\', stream);
        fputc(*text, stream);
    }
    json_t *result = json_pack("{ss}", "text", dc_buffer_close(&plain));
    free(plain.data);
    return result;
}

static json_t *uri_of(const char *path)
{
    xmlChar *escaped = xmlURIEscapeStr(BAD_CAST path, BAD_CAST "/");
    json_t *uri = json_sprintf("%s%s", *path == '/' ? "file://" : "", escaped);
    xmlFree(escaped);
    return uri;
}

static bool is_in_project(const struct dc_call *call)
{
    return call->file && dc_starts_with(call->file, dc_source_root);
}

static json_t *artifact_of(const struct dc_call *call)
{
    if (is_in_project(call))
        return json_pack("{so ss}", "uri", uri_of(call->file + strlen(dc_source_root)), "uriBaseId",
                         ROOT_ID);
    return json_pack("{so}", "uri", uri_of(call->file ? call->file : call->module));
}

static json_t *location_of(const struct dc_call *call)
{
    json_t *region = call->line ? json_pack("{sI}", "startLine", (json_int_t)call->line) : NULL;
    return json_pack("{s{so so*} s[{ss}]}", "physicalLocation", "artifactLocation",
                     artifact_of(call), "region", region, "logicalLocations", "fullyQualifiedName",
                     *call->function ? call->function : "???");
}

/* Code scanning shows a result only beside a file of the project. */
static const struct dc_call *call_to_blame(const struct dc_passage *passage)
{
    for (size_t i = 0; i < passage->count; i++)
        if (is_in_project(&passage->items[i]))
            return &passage->items[i];
    return dc_main_call(passage);
}

static json_t *stack_of(const struct dc_passage *passage)
{
    json_t *frames = json_array();
    for (size_t i = 0; i < passage->count; i++)
        json_array_append_new(frames,
                              json_pack("{so ss}", "location", location_of(&passage->items[i]),
                                        "module", passage->items[i].module));
    return json_pack("{so so}", "message", message(passage->text), "frames", frames);
}

static json_t *result_of(const struct dc_merged_error *error, const struct dc_group *group)
{
    struct dc_buffer text;
    json_t *stacks = json_array(), *locations = json_array(), *related = json_array();
    dc_buffer_open(&text);
    for (size_t i = 0; i < error->count; i++) {
        const struct dc_passage *passage = &error->items[i];
        const struct dc_call *call = call_to_blame(passage);
        fprintf(text.stream, "%s\n", passage->text);
        if (!call)
            continue;
        json_t *location = location_of(call);
        if (i)
            json_object_set_new(location, "message", message(passage->text));
        json_array_append_new(i ? related : locations, location);
        json_array_append_new(stacks, stack_of(passage));
    }
    char *count = dc_phrase_count(error);
    fputs(count, text.stream);
    free(count);
    json_t *result = json_pack(
        "{ss ss so so so so sI s{ss*}}", "ruleId", error->kind, "level",
        error->errors ? "error" : "note", "message", message(dc_buffer_close(&text)), "locations",
        locations, "relatedLocations", related, "stacks", stacks, "occurrenceCount",
        (json_int_t)(error->errors ? error->errors : 1), "properties", "origin", group->origin);
    free(text.data);
    return result;
}

void dc_write_sarif(FILE *output, const struct dc_results *results)
{
    json_t *found = json_array(), *rules = json_array();
    struct dc_map kinds = {0};
    for (size_t number = 0; number < results->count; number++) {
        const struct dc_group *group = results->items[number];
        for (size_t i = 0; i < group->count; i++) {
            const char *kind = group->items[i]->kind;
            if (!dc_map_find(&kinds, kind))
                json_array_append_new(rules, json_pack("{ss}", "id", kind));
            dc_map_obtain(&kinds, kind, 0);
            json_array_append_new(found, result_of(group->items[i], group));
        }
    }
    json_t *log =
        json_pack("{ss s[{s{s{ss ss so}} s{s{so}} so}]}", "version", "2.1.0", "runs", "tool",
                  "driver", "name", "defcheck", "version", PACKAGE_VERSION, "rules", rules,
                  "originalUriBaseIds", ROOT_ID, "uri", uri_of(dc_source_root), "results", found);
    json_dumpf(log, output, JSON_INDENT(2));
    fputc('\n', output);
    json_decref(log);
}
