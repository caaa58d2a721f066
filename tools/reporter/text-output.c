#include "text-output.h"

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

static void print_frame(FILE *log, const struct dc_frame *frame, bool is_first)
{
    const struct dc_location *location = frame->location;
    const char *function = location->function ? location->function : "???";
    put_prefix(log);
    fprintf(log, "   %s 0x%" PRIX64 ": ", is_first ? "at" : "by", frame->address);
    put_colored(log, FUNCTION_COLOR, function, strlen(function));
    if (location->file) {
        const char *file = lbasename(location->file);
        fputs(" (", log);
        dc_put_printable(log, file, strlen(file));
        fprintf(log, location->line ? ":%u)" : ")", location->line);
    } else if (*location->module) {
        fputs(" (in ", log);
        dc_put_printable(log, location->module, strlen(location->module));
        fputc(')', log);
    }
    fputc('\n', log);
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
