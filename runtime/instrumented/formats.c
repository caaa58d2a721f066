/* The strings that the printf family reads, and what it writes, when checked code calls it. */
#include "hooks.h"

#include <limits.h>
#include <printf.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ARGUMENTS 32

/* What may stand between a percent sign and its conversion's letter. */
#define MODIFIERS "0123456789$*.-+ #'IhlLqjzZt"

/* What glibc's parser does not tell of a string argument. */
struct string_use {
    const char *precision; /* the text after the dot, or NULL */
    bool is_wide;
};

/* Returns false if there is such a string, and its place among the `count` arguments is in doubt.
 */
static bool find_string_uses(const char *format, struct string_use *uses, size_t count)
{
    size_t index = 0;
    bool any_is_special = false, is_in_order = true;
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += *at != '\0') {
        at++;
        struct string_use use = {0};
        for (const char *end = at + strspn(at, MODIFIERS); at < end; at++) {
            index += *at == '*';
            is_in_order &= *at != '$';
            use.is_wide |= *at == 'l';
            use.precision = *at == '.' ? at + 1 : use.precision;
        }
        any_is_special |= *at == 's' && (use.precision || use.is_wide);
        if (*at == 's' && index < MAX_ARGUMENTS)
            uses[index] = use;
        index += *at != '%' && *at != 'm';
    }
    return !any_is_special || (is_in_order && index == count);
}

static void use_string(const char *function, const void *text, struct string_use use, int last_int)
{
    size_t limit = SIZE_MAX;
    if (use.precision && *use.precision == '*')
        limit = last_int < 0 ? SIZE_MAX : (size_t)last_int;
    else if (use.precision)
        limit = strtoul(use.precision, NULL, 10);
    /* A precision counts the bytes that come out, and not wide characters. */
    if (!use.is_wide)
        __defcheck_use_string(function, text, limit);
    else if (limit == SIZE_MAX)
        __defcheck_use_wide_string(function, text, limit);
}

static void skip_argument(va_list *arguments, int type)
{
    int base = type & ~PA_FLAG_MASK;
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type taken.
    if (type & PA_FLAG_PTR || base == PA_STRING || base == PA_WSTRING || base == PA_POINTER)
        (void)va_arg(*arguments, void *);
    else if (base == PA_DOUBLE && type & PA_FLAG_LONG_DOUBLE)
        (void)va_arg(*arguments, long double);
    else if (base == PA_DOUBLE || base == PA_FLOAT)
        (void)va_arg(*arguments, double);
    else if (type & PA_FLAG_LONG_LONG)
        (void)va_arg(*arguments, long long);
    else
        (void)va_arg(*arguments, long);
    // NOLINTEND(bugprone-branch-clone)
}

DC_LIBC_HOOK(use_format, const char *format, ...)
{
    if (!format)
        return;
    __defcheck_use_string(function, format, SIZE_MAX);
    int types[MAX_ARGUMENTS] = {0}, last_int = 0;
    struct string_use uses[MAX_ARGUMENTS] = {0};
    size_t count = parse_printf_format(format, MAX_ARGUMENTS, types);
    if (!find_string_uses(format, uses, count))
        return;
    va_list arguments;
    va_start(arguments, format);
    for (size_t i = 0; i < dc_min(count, MAX_ARGUMENTS); i++) {
        if (types[i] == PA_STRING)
            use_string(function, va_arg(arguments, const void *), uses[i], last_int);
        else if (types[i] == PA_INT)
            last_int = va_arg(arguments, int);
        else
            skip_argument(&arguments, types[i]);
    }
    va_end(arguments);
}

DC_LIBC_HOOK(define_printed, uintptr_t address, size_t limit, size_t length)
{
    if (length <= INT_MAX)
        __defcheck_fill(function, address, dc_min(length + 1, limit));
}
