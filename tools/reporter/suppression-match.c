/* Whether a suppression entry covers a finding. */
#include "suppressions.h"

#include "runtime/base/text.h"

#include <fnmatch.h>

/* Stacks in Memcheck's entries start inside libc or Valgrind, where ours start in a stand-in. */
static const char *const entry_objects[] = {
    "/lib/" DEFCHECK_ABI "/libc.so.6",
    "/usr/lib/" DEFCHECK_ABI "/libc.so.6",
    "/usr/libexec/valgrind/vgpreload_memcheck-amd64-linux.so",
};
static const char *const glibc_prefixes[] = {"",        "__",           "__libc_", "__GI_",
                                             "__GI___", "__GI___libc_", "_IO_"};
static const char *const glibc_suffixes[] = {"", "64", "_nocancel"};

/* Memcheck shows the second function where a program calls the first. */
static const struct {
    const char *called, *shown;
} substitutes[] = {
    {"memcpy", "memmove"},       {"realloc", "malloc"},          {"reallocarray", "malloc"},
    {"reallocarray", "realloc"}, {"aligned_alloc", "memalign"},  {"valloc", "memalign"},
    {"pvalloc", "memalign"},     {"posix_memalign", "memalign"},
};

static const char *const flushers[] = {"fflush", "fflush_unlocked", "fclose",
                                       "fseek",  "fseeko",          "rewind"};

static bool glob_matches(const char *glob, const char *text)
{
    return text && fnmatch(glob, text, 0) == 0;
}

/* glibc has several names for a function, and which one a tool shows depends on the debug data. */
static bool matches_glibc_name(const char *glob, const char *name)
{
    size_t prefix_length = 0;
    for (size_t i = 0; i < DC_COUNT(glibc_prefixes); i++)
        if (dc_starts_with(name, glibc_prefixes[i]))
            prefix_length = dc_max(prefix_length, strlen(glibc_prefixes[i]));
    name += prefix_length;
    for (size_t i = 0; i < DC_COUNT(glibc_prefixes) * DC_COUNT(glibc_suffixes); i++) {
        char alias[160];
        if (strlen(name) > sizeof alias - 32)
            return false;
        stpcpy(stpcpy(stpcpy(alias, glibc_prefixes[i / DC_COUNT(glibc_suffixes)]), name),
               glibc_suffixes[i % DC_COUNT(glibc_suffixes)]);
        if (glob_matches(glob, alias))
            return true;
    }
    return false;
}

static bool matches_substitute(const char *glob, const char *entry)
{
    for (size_t i = 0; i < DC_COUNT(substitutes); i++)
        if (strcmp(entry, substitutes[i].called) == 0 && glob_matches(glob, substitutes[i].shown))
            return true;
    return false;
}

static bool matches_entry(const struct dc_frame_pattern *pattern, const char *entry)
{
    if (pattern->kind == DC_PATTERN_FUNCTION)
        return glob_matches(pattern->glob, entry) || matches_substitute(pattern->glob, entry) ||
               /* Where the C++ library's delete runs, it jumps to free and leaves no frame. */
               matches_glibc_name(pattern->glob, dc_starts_with(entry, "_Zd") ? "free" : entry);
    if (pattern->kind != DC_PATTERN_OBJECT)
        return false;
    for (size_t i = 0; i < DC_COUNT(entry_objects); i++)
        if (glob_matches(pattern->glob, entry_objects[i]))
            return true;
    return strstr(pattern->glob, "vgpreload");
}

static bool matches_function(const char *glob, const struct dc_location *location)
{
    if (!location->symbol)
        return glob_matches(glob, "???");
    if (glob_matches(glob, location->symbol) ||
        (location->is_inlined && glob_matches(glob, location->plain_name)))
        return true;
    return dc_is_in_libc(location) && (matches_glibc_name(glob, location->symbol) ||
                                       (dc_starts_with(location->symbol, "__libc_start_") &&
                                        glob_matches(glob, "(below main)")));
}

static bool matches_frame(const struct dc_frame_pattern *pattern,
                          const struct dc_location *location)
{
    const char *module = location->module;
    switch (pattern->kind) {
    case DC_PATTERN_FUNCTION:
        return matches_function(pattern->glob, location);
    case DC_PATTERN_OBJECT:
        /* Entries from before /lib became a link to /usr/lib are still in use. */
        return glob_matches(pattern->glob, module) ||
               (dc_starts_with(module, "/usr/lib") &&
                glob_matches(pattern->glob, module + strlen("/usr")));
    default:
        return location->file && (!pattern->line || pattern->line == location->line) &&
               (glob_matches(pattern->glob, lbasename(location->file)) ||
                glob_matches(pattern->glob, location->file));
    }
}

/* Only machines that have libc's debug data see its inlined calls, and entries travel. */
static bool is_optional(const struct dc_location *location)
{
    return location->is_inlined && dc_is_in_libc(location);
}

static bool is_exact_name(const struct dc_frame_pattern *pattern)
{
    return pattern->kind == DC_PATTERN_FUNCTION && !strchr(pattern->glob, '*');
}

/* With libc's debug data, one function can appear as two frames under two of its names. */
static bool names_again(const struct dc_frame_pattern *pattern, const struct dc_location *previous)
{
    return is_exact_name(pattern) && dc_is_in_libc(previous) && matches_frame(pattern, previous);
}

/* Whether the patterns from `next` on match the top of the stack. */
static bool matches_frames(const struct dc_suppression *suppression, size_t next,
                           const struct dc_trace *trace)
{
    size_t frame = 0;
    size_t after_ellipsis = 0;
    size_t frame_at_ellipsis = 0;
    while (next < suppression->count) {
        const struct dc_frame_pattern *pattern = &suppression->items[next++];
        if (pattern->kind == DC_PATTERN_ANY_FRAMES) {
            after_ellipsis = next;
            frame_at_ellipsis = frame;
            continue;
        }
        if (frame == trace->count)
            return false;
        if (matches_frame(pattern, trace->items[frame].location)) {
            frame++;
        } else if (is_optional(trace->items[frame].location)) {
            frame++;
            next--;
        } else if (frame && names_again(pattern, trace->items[frame - 1].location)) {
            continue;
        } else if (after_ellipsis) {
            next = after_ellipsis;
            frame = ++frame_at_ellipsis;
        } else {
            return false;
        }
    }
    return true;
}

/*
 * An entry may start with the stand-in, which reports do not show, or with its caller. Memcheck
 * also sees the calls that libc makes below a function such as fwrite, so whatever comes before
 * the stand-in's exact name is passed over.
 */
static bool matches_through_entry(const struct dc_suppression *suppression,
                                  const struct dc_trace *trace)
{
    bool is_first_frame = true;
    for (size_t i = 0; trace->entry && i < suppression->count; i++) {
        const struct dc_frame_pattern *pattern = &suppression->items[i];
        if ((is_first_frame || is_exact_name(pattern)) && matches_entry(pattern, trace->entry) &&
            matches_frames(suppression, i + 1, trace))
            return true;
        is_first_frame &= pattern->kind == DC_PATTERN_ANY_FRAMES;
    }
    return false;
}

static struct dc_trace without_top(const struct dc_trace *trace, size_t count)
{
    return (struct dc_trace){.items = trace->items + count, .count = trace->count - count};
}

static bool is_new(const struct dc_frame *frame)
{
    const char *symbol = frame->location->symbol;
    return symbol && (dc_starts_with(symbol, "_Znw") || dc_starts_with(symbol, "_Zna"));
}

/* Memcheck replaces each form of new, while we see it call a simpler form, and that call malloc. */
static bool matches_through_new(const struct dc_suppression *suppression,
                                const struct dc_trace *trace)
{
    size_t forms = 0;
    while (forms < trace->count && is_new(&trace->items[forms]))
        forms++;
    if (!forms)
        return false;
    char *name = xstrdup(trace->items[forms - 1].location->symbol);
    struct dc_trace callers = without_top(trace, forms);
    callers.entry = name;
    bool matches = matches_through_entry(suppression, &callers);
    /* new[] jumps to new, and leaves no frame. */
    name[strlen("_Zn")] = 'a';
    matches |= matches_through_entry(suppression, &callers);
    free(name);
    return matches;
}

static bool is_flusher(const struct dc_frame_pattern *pattern)
{
    for (size_t i = 0; is_exact_name(pattern) && i < DC_COUNT(flushers); i++)
        if (matches_glibc_name(pattern->glob, flushers[i]))
            return true;
    return false;
}

/* Memcheck sees fwrite's bytes only when its caller, or one further out, flushes the stream. */
static bool matches_later_flush(const struct dc_suppression *suppression,
                                const struct dc_trace *trace)
{
    if (!trace->entry || !dc_starts_with(trace->entry, "fwrite"))
        return false;
    for (size_t i = 0; i < suppression->count; i++)
        for (size_t left = 0; is_flusher(&suppression->items[i]) && left < trace->count; left++) {
            struct dc_trace callers = without_top(trace, left);
            if (matches_frames(suppression, i + 1, &callers))
                return true;
        }
    return false;
}

static bool matches_stack(const struct dc_suppression *suppression, const struct dc_trace *trace)
{
    return matches_through_entry(suppression, trace) || matches_frames(suppression, 0, trace) ||
           matches_through_new(suppression, trace) || matches_later_flush(suppression, trace);
}

static bool matches_detail(const struct dc_suppression *suppression, const char *detail)
{
    if (!suppression->detail || !detail)
        return true;
    if (strcmp(suppression->kind, "Leak") == 0)
        return strstr(suppression->detail, "all") || strstr(suppression->detail, detail);
    if (strcmp(suppression->kind, "FishyValue") == 0)
        return strcmp(suppression->detail, detail) == 0;
    return dc_param_line_matches(suppression->detail, detail);
}

static bool matches_kind(const struct dc_suppression *suppression, const char *kind)
{
    return strcmp(kind, DC_ACCESS_OF_ANY_SIZE) == 0 ? dc_starts_with(suppression->kind, kind)
                                                    : strcmp(suppression->kind, kind) == 0;
}

static bool is_use(const char *kind)
{
    return strcmp(kind, "Cond") == 0 || dc_starts_with(kind, "Value");
}

static bool matches(const struct dc_suppression *suppression, const struct dc_finding *finding)
{
    const struct dc_trace *trace = &finding->items[0];
    /* We report an unset argument at the call, and Memcheck whatever libc then does with it. */
    if (!matches_kind(suppression, finding->suppression_kind))
        return is_use(suppression->kind) && is_use(finding->suppression_kind) &&
               matches_through_entry(suppression, trace);
    struct dc_trace whole = dc_trace_with_own_frames(trace);
    return matches_detail(suppression, finding->suppression_detail) &&
           (matches_stack(suppression, trace) ||
            (trace->own_count && matches_stack(suppression, &whole)));
}

struct dc_suppression *dc_suppressions_match(const struct dc_finding *finding)
{
    for (size_t i = 0; i < dc_suppressions.count; i++)
        if (matches(&dc_suppressions.items[i], finding))
            return &dc_suppressions.items[i];
    return NULL;
}

void dc_suppressions_for_each_used(void (*visit)(const struct dc_suppression *, void *context),
                                   void *context)
{
    for (size_t i = 0; i < dc_suppressions.count; i++)
        if (dc_suppressions.items[i].errors)
            visit(&dc_suppressions.items[i], context);
}
