#include "finding.h"

#include "runtime/options/options.h"

static bool is_libc_or_cxx_entry(const struct dc_location *location)
{
    return location->is_exported && !dc_starts_with(location->symbol, "dc_") &&
           !strstr(location->symbol, "defcheck") && !strstr(location->symbol, "msan");
}

static void add_frame(struct dc_trace *trace, const struct dc_locations *locations,
                      uint64_t address, bool is_runtime_entry)
{
    const struct dc_location *outermost = &locations->items[locations->count - 1];
    if (is_runtime_entry) {
        trace->entry = is_libc_or_cxx_entry(outermost) ? outermost->symbol : NULL;
        return;
    }
    for (size_t i = dc_options.read_inline_info ? 0 : locations->count - 1; i < locations->count;
         i++)
        *DC_APPEND(*trace) = (struct dc_frame){address, &locations->items[i]};
}

void dc_finding_decode(struct dc_finding *finding, struct dc_message *message)
{
    *finding = (struct dc_finding){.suppression_kind = ""};
    const char *module = "";
    uint64_t bias = 0;
    size_t depth = 0;
    for (struct dc_field field; dc_message_next(message, &field);) {
        switch (field.tag) {
        case DC_FIELD_THREAD:
            finding->thread = field.number;
            break;
        case DC_FIELD_KIND:
            finding->kind = field.string;
            break;
        case DC_FIELD_SUPPRESSION_KIND:
            finding->suppression_kind = field.string;
            break;
        case DC_FIELD_SUPPRESSION_DETAIL:
            finding->suppression_detail = field.string;
            break;
        case DC_FIELD_BYTES:
            finding->bytes = field.number;
            break;
        case DC_FIELD_BLOCKS:
            finding->blocks = field.number;
            break;
        case DC_FIELD_ORIGIN_MODULE:
            finding->origin_module = field.string;
            break;
        case DC_FIELD_SECTION:
            DC_APPEND(*finding)->text = field.string;
            depth = 0;
            break;
        case DC_FIELD_MODULE:
            module = field.string;
            break;
        case DC_FIELD_BIAS:
            bias = field.number;
            break;
        case DC_FIELD_FRAME:
            if (finding->count)
                add_frame(&finding->items[finding->count - 1],
                          dc_symbolise(module, field.number - bias), field.number, depth++ == 0);
            break;
        default:
            break;
        }
    }
    if (!finding->count)
        DC_APPEND(*finding)->text = "";
}

void dc_finding_release(struct dc_finding *finding)
{
    for (size_t i = 0; i < finding->count; i++)
        free(finding->items[i].items);
    free(finding->items);
}

size_t dc_trace_depth(const struct dc_trace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        const struct dc_location *location = trace->items[i].location;
        if (!location->symbol || location->is_inlined)
            continue;
        if (strcmp(location->symbol, "main") == 0)
            return i + 1;
        if (i && dc_starts_with(location->symbol, "__libc_start_"))
            return i;
    }
    return trace->count;
}

size_t dc_trace_shown_depth(const struct dc_trace *trace)
{
    size_t depth = dc_options.show_below_main ? trace->count : dc_trace_depth(trace);
    size_t calls = 0;
    for (size_t i = 0; i < depth; i++)
        if (!trace->items[i].location->is_inlined && ++calls == dc_options.num_callers)
            return i + 1;
    return depth;
}

bool dc_is_in_libc(const struct dc_location *location)
{
    return dc_starts_with(lbasename(location->module), "libc.so.");
}

static uint64_t hash_location(uint64_t hash, const struct dc_location *location)
{
    if (location->file)
        return dc_hash_more(dc_hash_more(hash, dc_hash_text(location->file)), location->line);
    return dc_hash_more(dc_hash_more(hash, dc_hash_text(location->module)), location->offset);
}

uint64_t dc_finding_key(const struct dc_finding *finding)
{
    const struct dc_trace *trace = &finding->items[0];
    /* A leak's headline has amounts, and its whole stack tells it from others. */
    bool is_leak = strcmp(finding->suppression_kind, "Leak") == 0;
    uint64_t key = dc_hash_text(is_leak ? finding->kind : trace->text);
    size_t depth = dc_trace_depth(trace);
    for (size_t i = 0, calls = 0; i < depth && (is_leak || calls < DC_CONTEXT_FRAMES); i++) {
        const struct dc_location *location = trace->items[i].location;
        key = hash_location(key, location);
        calls += !location->is_inlined && !dc_is_in_libc(location);
    }
    return key;
}
