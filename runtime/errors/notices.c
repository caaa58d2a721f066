/* Lines for the log that have no stack. */
#include "errors.h"
#include "log.h"
#include "session.h"

#include "runtime/options/options.h"

static void print_text(const char *text, bool even_if_quiet)
{
    uint64_t signal_mask = dc_session_enter();
    if (even_if_quiet || !dc_options.quiet || dc_log_diversion)
        dc_log_print(text);
    dc_session_leave(signal_mask);
}

void dc_notice(const char *text)
{
    print_text(text, false);
}

__attribute__((format(printf, 2, 0))) static void print_line(bool even_if_quiet, const char *format,
                                                             va_list arguments)
{
    char buffer[1024];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format_list(&text, format, arguments);
    print_text(text.data, even_if_quiet);
}

void dc_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(false, format, arguments);
    va_end(arguments);
}

void dc_caution(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(true, format, arguments);
    va_end(arguments);
}
