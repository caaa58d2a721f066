#include "triage.h"

#include "baseline.h"
#include "text-output.h"
#include "xml-output.h"

#include "runtime/base/text.h"
#include "runtime/options/options.h"

#include <inttypes.h>

#define ERROR_LIMIT 1000

static struct dc_contexts contexts;
static struct dc_map contexts_by_key;
static size_t errors_offered;

void dc_triage_start(void)
{
    for (size_t i = 0; i < contexts.count; i++)
        free(contexts.items[i].report);
    contexts.count = 0;
    errors_offered = 0;
    dc_map_clear(&contexts_by_key);
    for (size_t i = 0; i < dc_suppressions.count; i++)
        dc_suppressions.items[i].errors = 0;
}

static bool passes_through_chosen_module(const struct dc_finding *finding)
{
    for (size_t section = 0; section < finding->count; section++) {
        const struct dc_trace *trace = &finding->items[section];
        for (size_t i = 0; i < trace->count; i++)
            if (dc_options_match_module(&dc_options.only_module, trace->items[i].location->module))
                return true;
    }
    return finding->origin_module &&
           dc_options_match_module(&dc_options.only_module, finding->origin_module);
}

/* A program's own operator may call what it likes. One that jumps to free leaves no frame. */
static bool may_come_from_own_operator(const struct dc_trace *trace, bool needs_debug_data)
{
    for (size_t i = 0; i < trace->count; i++) {
        const struct dc_location *location = trace->items[i].location;
        const char *module = lbasename(location->module);
        if (dc_starts_with(module, "libstdc++.") || dc_starts_with(module, "libc++"))
            continue;
        if (dc_is_new_or_delete(location->symbol) || dc_defines_new_or_delete(location->module) ||
            (needs_debug_data && !location->file))
            return true;
        if (!location->is_inlined)
            break;
    }
    return false;
}

static bool is_mismatch_of_own_operator(const struct dc_finding *finding)
{
    for (size_t i = 0; strcmp(finding->kind, "MismatchedFree") == 0 && i < finding->count; i++)
        if (may_come_from_own_operator(&finding->items[i], finding->needs_debug_data))
            return true;
    return false;
}

static enum dc_fate judge(const struct dc_finding *finding, struct dc_suppression **suppression)
{
    *suppression = dc_suppressions_match(finding);
    if (*suppression || is_mismatch_of_own_operator(finding))
        return DC_FATE_SUPPRESSED;
    bool is_in_baseline = dc_baseline_note(finding);
    if (dc_options.only_module.count && !passes_through_chosen_module(finding))
        return DC_FATE_IN_OTHER_MODULE;
    return is_in_baseline ? DC_FATE_IN_BASELINE : DC_FATE_KEPT;
}

static char *context_key(const struct dc_finding *finding, enum dc_fate fate,
                         const struct dc_suppression *suppression)
{
    struct dc_buffer key;
    const struct dc_trace *trace = &finding->items[0];
    /* An overlap's headline ends in addresses. */
    int length =
        (int)(strstr(trace->text, "(0x") ? strcspn(trace->text, "(") : strlen(trace->text));
    fprintf(dc_buffer_open(&key), "%d %p %.*s", fate, (const void *)suppression, length,
            trace->text);
    for (size_t i = 0, calls = 0; i < trace->count && calls < DC_CONTEXT_FRAMES; i++) {
        const struct dc_location *location = trace->items[i].location;
        fprintf(key.stream, " %p", (const void *)location);
        calls += !location->is_inlined && !dc_is_in_libc(location);
    }
    return dc_buffer_close(&key);
}

/* Returns the context's index plus one, or 0 to be replaced by that. */
static size_t *find_context(const struct dc_finding *finding, enum dc_fate fate,
                            const struct dc_suppression *suppression)
{
    char *key = context_key(finding, fate, suppression);
    size_t *number = dc_map_obtain(&contexts_by_key, key, sizeof *number);
    free(key);
    return number;
}

static bool is_within_error_limit(FILE *log)
{
    if (!dc_options.error_limit || ++errors_offered <= ERROR_LIMIT)
        return true;
    if (errors_offered == ERROR_LIMIT + 1)
        dc_print_line(log,
                      "More than %d different errors: the rest are counted but not shown. "
                      "Use --error-limit=no to see them.",
                      ERROR_LIMIT);
    return false;
}

static void print_error(const struct dc_finding *finding, uint64_t context, FILE *log)
{
    struct dc_buffer report;
    dc_print_error_marker(dc_buffer_open(&report), false);
    dc_print_finding(report.stream, finding);
    dc_print_blank_line(report.stream);
    dc_print_error_marker(report.stream, true);
    contexts.items[context].report = dc_buffer_close(&report);
    char *suppression = dc_options.gen_suppressions ? dc_suppression_generate(finding) : NULL;
    dc_xml_add_finding(finding, context, suppression);
    if (!dc_xml_file.path || dc_xml_file.has_failed)
        fprintf(log, "%s%s", report.data, suppression ? suppression : "");
    free(suppression);
}

struct dc_outcome dc_triage(const struct dc_finding *finding, enum dc_report_mode mode, FILE *log)
{
    if (!finding->kind) {
        dc_print_finding(log, finding);
        dc_print_blank_line(log);
        return (struct dc_outcome){DC_FATE_KEPT, .was_printed = true};
    }
    struct dc_suppression *suppression;
    struct dc_outcome outcome = {.fate = judge(finding, &suppression)};
    if (mode == DC_REPORT_JUDGE)
        return outcome;
    size_t *number = find_context(finding, outcome.fate, suppression);
    outcome.is_new = !*number || mode == DC_REPORT_PRINT;
    if (outcome.is_new) {
        DC_APPEND(contexts)->suppression = suppression;
        *number = contexts.count;
    }
    outcome.context = *number - 1;
    outcome.was_printed = outcome.is_new && outcome.fate == DC_FATE_KEPT &&
                          (mode == DC_REPORT_PRINT || is_within_error_limit(log));
    if (outcome.was_printed)
        print_error(finding, outcome.context, log);
    return outcome;
}

void dc_triage_count(uint64_t context, uint64_t errors)
{
    if (context >= contexts.count)
        return;
    contexts.items[context].errors += errors;
    if (contexts.items[context].suppression)
        contexts.items[context].suppression->errors += errors;
}

static void print_used_suppression(const struct dc_suppression *suppression, void *log)
{
    dc_print_line(log, "used_suppression: %6" PRIu64 " %s %s:%u", suppression->errors,
                  suppression->name, suppression->file, suppression->line);
}

void dc_triage_finish(FILE *log)
{
    dc_xml_finish(&contexts);
    if (!dc_options.show_error_list)
        return;
    size_t listed = 0;
    for (size_t i = 0; i < contexts.count; i++) {
        const struct dc_context *context = &contexts.items[i];
        if (context->report && context->errors) {
            dc_print_line(log, "%" PRIu64 " errors in context %zu:", context->errors, ++listed);
            fputs(context->report, log);
        }
    }
    dc_suppressions_for_each_used(print_used_suppression, log);
}
