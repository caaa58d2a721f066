#include "text-output.h"

#include "runtime/options/options.h"

#include <inttypes.h>
#include <stdarg.h>

#define ERROR_COLOR "\033[1;31m"
#define WARNING_COLOR "\033[1;35m"
#define FUNCTION_COLOR "\033[1m"
#define NO_COLOR "\033[0m"

static uint64_t process_id;
static bool has_color;

void dc_text_output_start(uint64_t pid, bool use_color)
{
    process_id = pid;
    has_color = use_color;
}

static void put_prefix(FILE *log)
{
    fprintf(log, "==%" PRIu64 "== ", process_id);
}

static void put_colored(FILE *log, const char *color, const char *text, size_t length)
{
    if (has_color && color)
        fputs(color, log);
    dc_put_printable(log, text, length);
    if (has_color && color)
        fputs(NO_COLOR, log);
}

static void print_lines(FILE *log, const char *indent, const char *color, const char *text)
{
    do {
        size_t length = strcspn(text, "\n");
        put_prefix(log);
        fputs(indent, log);
        put_colored(log, color, text, length);
        fputc('\n', log);
        text += length + (text[length] != '\0');
        color = NULL;
    } while (*text);
}

void dc_print_line(FILE *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = xvasprintf(format, arguments);
    va_end(arguments);
    print_lines(log, "", NULL, text);
    free(text);
}

void dc_print_blank_line(FILE *log)
{
    print_lines(log, "", NULL, "");
}

static const char *shown_part_of(const char *path)
{
    const struct dc_option_list *starts = &dc_options.fullpath_after;
    for (size_t i = 0; i < starts->count; i++) {
        const char *found = strstr(path, starts->items[i]);
        if (found)
            return found + strlen(starts->items[i]);
    }
    return starts->count ? path : lbasename(path);
}

static void put_function(FILE *log, const char *color, const struct dc_location *location)
{
    const char *function = location->function ? location->function : "???";
    put_colored(log, color, function, strlen(function));
    if (location->file) {
        const char *file = shown_part_of(location->file);
        fputs(" (", log);
        dc_put_printable(log, file, strlen(file));
        fprintf(log, location->line ? ":%u)" : ")", location->line);
    } else if (*location->module) {
        fputs(" (in ", log);
        dc_put_printable(log, location->module, strlen(location->module));
        fputc(')', log);
    }
}

static void print_frame(FILE *log, const struct dc_frame *frame, bool is_first)
{
    put_prefix(log);
    fprintf(log, "   %s 0x%" PRIX64 ": ", is_first ? "at" : "by", frame->address);
    put_function(log, FUNCTION_COLOR, frame->location);
    fputc('\n', log);
}

/* It avoids the headline's words, which tools that read logs would count as one more error. */
char *dc_finding_title(const struct dc_finding *finding)
{
    const struct dc_trace *trace = &finding->items[0];
    struct dc_buffer title;
    fputs(finding->kind ? finding->kind : "Warning", dc_buffer_open(&title));
    if (finding->suppression_detail && strcmp(finding->suppression_kind, "Leak") != 0) {
        fputc(' ', title.stream);
        dc_put_printable(title.stream, finding->suppression_detail,
                         strlen(finding->suppression_detail));
    }
    for (size_t i = 0, depth = dc_trace_depth(trace); i < depth; i++) {
        if (!dc_is_in_libc(trace->items[i].location)) {
            fputs(" in ", title.stream);
            put_function(title.stream, NULL, trace->items[i].location);
            break;
        }
    }
    return dc_buffer_close(&title);
}

void dc_print_error_marker(FILE *log, bool is_end)
{
    const char *markers = dc_options.error_markers ? dc_options.error_markers : ",";
    int first_length = (int)strcspn(markers, ",");
    if (is_end && markers[first_length] && markers[first_length + 1])
        dc_print_line(log, "%s", markers + first_length + 1);
    else if (!is_end && first_length)
        dc_print_line(log, "%.*s", first_length, markers);
}

void dc_print_finding(FILE *log, const struct dc_finding *finding)
{
    const char *headline_color = finding->kind ? ERROR_COLOR : WARNING_COLOR;
    for (size_t section = 0; section < finding->count; section++) {
        const struct dc_trace *trace = &finding->items[section];
        print_lines(log, section ? " " : "", section ? NULL : headline_color, trace->text);
        size_t depth = dc_trace_shown_depth(trace);
        for (size_t i = 0; i < depth; i++)
            print_frame(log, &trace->items[i], i == 0);
    }
}
