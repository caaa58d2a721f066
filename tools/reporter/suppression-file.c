/* Reading and writing suppression entries. */
#include "line-reader.h"
#include "suppressions.h"

#include "runtime/base/text.h"

#include <ctype.h>

#define LEAK_KINDS_PREFIX "match-leak-kinds:"

struct dc_suppressions dc_suppressions;

/* Some of Memcheck's kinds never match, because defcheck has no such error. */
static const char *const memcheck_kinds[] = {
    "Param",       "Cond",         "Value1",        "Value2",   "Value4",   "Value8",
    "Value16",     "Value32",      "Free",          "User",     "Leak",     "Addr1",
    "Addr2",       "Addr4",        "Addr8",         "Addr16",   "Addr32",   "Jump",
    "Overlap",     "CoreMem",      "Mempool",       "BadSize",  "BadAlign", "FishyValue",
    "ReallocZero", "SizeMismatch", "AlignMismatch", "Resource", /* defcheck's own */
};

static const char *const leak_kinds[] = {"definite",  "indirect", "possible",
                                         "reachable", "all",      "none"};

static const char *find_word(const char *const *words, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(words[i], word) == 0)
            return words[i];
    return NULL;
}

static char *next_line(struct dc_line_reader *reader, const struct dc_suppression *entry)
{
    char *line = dc_lines_next_content(reader);
    if (!line || strcmp(line, "{") == 0)
        dc_reject("%s:%u: this entry has no closing '}'", entry->file, entry->line);
    return line;
}

static bool is_closing(const char *line)
{
    return strcmp(line, "}") == 0;
}

static bool is_frame(const char *line)
{
    return dc_starts_with(line, "fun:") || dc_starts_with(line, "obj:") ||
           dc_starts_with(line, "src:") || strcmp(line, "...") == 0;
}

/* Only '*' and '?' are special to Valgrind. */
static char *glob_of(const char *pattern)
{
    struct dc_buffer glob;
    FILE *stream = dc_buffer_open(&glob);
    for (pattern += strspn(pattern, " \t"); *pattern; pattern++)
        fprintf(stream, "%s%c", strchr("[\\", *pattern) ? "\\" : "", *pattern);
    return dc_buffer_close(&glob);
}

static struct dc_frame_pattern parse_frame(struct dc_line_reader *reader, char *line)
{
    if (!is_frame(line))
        DC_REJECT_LINE(reader, "expected fun:, obj:, src:, '...' or '}', not '%.80s'", line);
    if (*line == '.')
        return (struct dc_frame_pattern){.kind = DC_PATTERN_ANY_FRAMES};
    struct dc_frame_pattern pattern = {.kind = *line == 'f'   ? DC_PATTERN_FUNCTION
                                               : *line == 'o' ? DC_PATTERN_OBJECT
                                                              : DC_PATTERN_SOURCE};
    line += strlen("fun:");
    char *colon = pattern.kind == DC_PATTERN_SOURCE ? strrchr(line, ':') : NULL;
    if (colon) {
        char *end;
        pattern.line = (unsigned)strtoul(colon + 1, &end, 10);
        if (!isdigit((unsigned char)colon[1]) || *end)
            DC_REJECT_LINE(reader, "expected a line number, not '%.80s'", colon + 1);
        *colon = '\0';
    }
    /* Valgrind keeps a symbol's version in its name. */
    if (pattern.kind == DC_PATTERN_FUNCTION)
        line[strcspn(line, "@")] = '\0';
    pattern.glob = glob_of(line);
    return pattern;
}

/* Returns NULL if the entry is for other tools, or for a kind of error that defcheck lacks. */
static const char *parse_kind(struct dc_line_reader *reader, char *line)
{
    char *kind = strchr(line, ':');
    if (!kind || is_frame(line))
        DC_REJECT_LINE(reader, "expected a tool and a kind, such as Memcheck:Param, not '%.80s'",
                       line);
    *kind++ = '\0';
    kind += strspn(kind, " \t");
    bool is_ours = false;
    for (const char *tool; (tool = strsep(&line, ", \t"));)
        is_ours |= strcasecmp(tool, "Memcheck") == 0 || strcasecmp(tool, "defcheck") == 0;
    if (!is_ours)
        return NULL;
    const char *known = strcmp(kind, "Value0") == 0
                            ? "Cond"
                            : find_word(memcheck_kinds, DC_COUNT(memcheck_kinds), kind);
    if (!known) {
        char *remark =
            xasprintf("%s:%u: this entry hides nothing: there is no kind of error '%.80s'",
                      reader->name, reader->number, kind);
        dc_remark(remark);
        free(remark);
    }
    return known;
}

static char *parse_leak_kinds(struct dc_line_reader *reader, char *list)
{
    char *copy = xstrdup(list);
    for (const char *kind; (kind = strsep(&list, ", \t"));)
        if (*kind && !find_word(leak_kinds, DC_COUNT(leak_kinds), kind))
            DC_REJECT_LINE(reader,
                           "expected definite, indirect, possible, reachable, all or none, "
                           "not '%.80s'",
                           kind);
    return copy;
}

/* Reads the line that some kinds have before their frames. Returns the first line after it. */
static char *parse_detail(struct dc_line_reader *reader, struct dc_suppression *entry)
{
    char *line = next_line(reader, entry);
    if (strcmp(entry->kind, "Param") == 0 || strcmp(entry->kind, "FishyValue") == 0) {
        if (is_frame(line) || is_closing(line))
            DC_REJECT_LINE(reader, "a %s entry needs a line such as write(buf) before its frames",
                           entry->kind);
        entry->detail = xstrdup(line);
    } else if (strcmp(entry->kind, "Leak") == 0 && dc_starts_with(line, LEAK_KINDS_PREFIX)) {
        entry->detail = parse_leak_kinds(reader, line + strlen(LEAK_KINDS_PREFIX));
    }
    return entry->detail ? next_line(reader, entry) : line;
}

static void parse_entry(struct dc_line_reader *reader)
{
    struct dc_suppression *entry = DC_APPEND(dc_suppressions);
    entry->file = reader->name;
    entry->line = reader->number;
    entry->name = xstrdup(next_line(reader, entry));
    if (is_closing(entry->name))
        DC_REJECT_LINE(reader, "the entry is empty");
    entry->kind = parse_kind(reader, next_line(reader, entry));
    if (!entry->kind) {
        while (!is_closing(next_line(reader, entry)))
            continue;
        free(entry->name);
        dc_suppressions.count--;
        return;
    }
    for (char *line = parse_detail(reader, entry); !is_closing(line);
         line = next_line(reader, entry))
        *DC_APPEND(*entry) = parse_frame(reader, line);
    if (!entry->count)
        DC_REJECT_LINE(reader, "the entry has no frames; '...' stands for any");
}

void dc_suppressions_load(const char *name)
{
    struct dc_line_reader *reader = dc_lines_open(name);
    for (const char *line; (line = dc_lines_next_content(reader));) {
        if (strcmp(line, "{") != 0)
            DC_REJECT_LINE(reader, "expected '{' on a line of its own, not '%.80s'", line);
        parse_entry(reader);
    }
    dc_lines_close(reader);
}

static void write_line(FILE *stream, const char *prefix, const char *text)
{
    fprintf(stream, DC_SUPPRESSION_INDENT "%s", prefix);
    dc_put_printable(stream, text, strlen(text));
    fputc('\n', stream);
}

char *dc_suppression_generate(const struct dc_finding *finding)
{
    const struct dc_trace *trace = &finding->items[0];
    struct dc_buffer text;
    FILE *stream = dc_buffer_open(&text);
    fputs("{\n", stream);
    write_line(stream, "", "<insert_a_suppression_name_here>");
    bool lacks_size = strcmp(finding->suppression_kind, DC_ACCESS_OF_ANY_SIZE) == 0;
    write_line(stream, "Memcheck:", lacks_size ? "Addr1" : finding->suppression_kind);
    if (finding->suppression_detail)
        write_line(stream, strcmp(finding->suppression_kind, "Leak") ? "" : LEAK_KINDS_PREFIX " ",
                   finding->suppression_detail);
    if (trace->entry)
        write_line(stream, "fun:", trace->entry);
    size_t depth = dc_trace_shown_depth(trace);
    for (size_t i = 0; i < depth; i++) {
        const struct dc_location *location = trace->items[i].location;
        if (location->symbol)
            write_line(stream, "fun:", location->symbol);
        else
            write_line(stream, "obj:", *location->module ? location->module : "*");
    }
    if (!trace->entry && !depth)
        write_line(stream, "", "...");
    fputs("}\n", stream);
    return dc_buffer_close(&text);
}
