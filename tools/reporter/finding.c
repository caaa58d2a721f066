#include "finding.h"

#include "runtime/options/options.h"

#define OPERATOR_PREFIX "defcheck_"

/* The function in defcheck.h that every client request is inlined from. */
#define REQUEST_SENDER "defcheck_send_"

static const char *libc_or_cxx_name(const struct dc_location *location)
{
    if (!location->is_exported)
        return NULL;
    const char *name = location->symbol;
    if (dc_starts_with(name, OPERATOR_PREFIX "_Z"))
        return name + strlen(OPERATOR_PREFIX);
    return dc_starts_with(name, "dc_") || strstr(name, "defcheck") || strstr(name, "msan") ? NULL
                                                                                           : name;
}

static void add_frames(struct dc_trace *trace, const struct dc_locations *locations,
                       uint64_t address, bool is_own)
{
    for (size_t i = dc_options.read_inline_info ? 0 : locations->count - 1; i < locations->count;
         i++) {
        const struct dc_location *location = &locations->items[i];
        bool is_sender = location->symbol && strstr(location->symbol, REQUEST_SENDER);
        trace->own_count += (is_own || is_sender) && trace->own_count == trace->count;
        *DC_APPEND(*trace) = (struct dc_frame){address, location};
    }
}

static void add_frame(struct dc_trace *trace, const struct dc_locations *locations,
                      const struct dc_field *field, bool is_runtime_entry)
{
    if (is_runtime_entry)
        trace->entry = libc_or_cxx_name(&locations->items[locations->count - 1]);
    else
        add_frames(trace, locations, field->number, field->tag == DC_FIELD_OWN_FRAME);
}

static void hide_own_frames(struct dc_trace *trace)
{
    if (!trace->own_count)
        return;
    trace->items += trace->own_count;
    trace->count -= trace->own_count;
}

struct dc_trace dc_trace_with_own_frames(const struct dc_trace *trace)
{
    struct dc_trace whole = *trace;
    if (trace->own_count)
        whole.items -= trace->own_count;
    whole.count += trace->own_count;
    whole.own_count = 0;
    return whole;
}

void dc_finding_decode(struct dc_finding *finding, struct dc_message *message)
{
    *finding = (struct dc_finding){.suppression_kind = ""};
    const char *module = "", *function = NULL;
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
        case DC_FIELD_FUNCTION:
            function = field.string;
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
        case DC_FIELD_NEEDS_DEBUG_DATA:
            finding->needs_debug_data = field.number;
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
        case DC_FIELD_OWN_FRAME:
            if (finding->count)
                add_frame(&finding->items[finding->count - 1],
                          dc_symbolise(module, field.number - bias), &field, depth++ == 0);
            break;
        default:
            break;
        }
    }
    if (!finding->count)
        DC_APPEND(*finding)->text = "";
    for (size_t i = 0; i < finding->count; i++)
        hide_own_frames(&finding->items[i]);
    if (function)
        finding->items[0].entry = function;
}

void dc_finding_release(struct dc_finding *finding)
{
    for (size_t i = 0; i < finding->count; i++)
        free(dc_trace_with_own_frames(&finding->items[i]).items);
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
