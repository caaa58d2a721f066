/* What libc's string and format functions decide on and write, when checked code calls them. */
#include "hooks.h"

#include "runtime/errors/errors.h"
#include "runtime/shadow/epochs.h"
#include "runtime/shadow/state.h"
#include "runtime/shadow/witness.h"

#include <limits.h>
#include <printf.h>
#include <string.h>

#define MAX_FORMAT_ARGUMENTS 32

static void report_decision(const struct dc_bad_run *found)
{
    dc_report_error(&(struct dc_error){
        .kind = DC_ERROR_CONDITION,
        .bad = {.origin = found->origin, .origin_is_guess = found->origin_is_guess}});
}

static bool decide_on(const void *bytes, size_t size)
{
    struct dc_bad_run found;
    if (dc_is_short_and_defined((uintptr_t)bytes, size))
        return false;
    dc_notice_end_of_call();
    if (!dc_find_undefined((uintptr_t)bytes, size, &found))
        return false;
    report_decision(&found);
    return true;
}

static size_t size_with_terminator(const char *text, size_t limit)
{
    return dc_min(strnlen(text, limit) + 1, limit);
}

void __defcheck_use_string(const char *text, size_t limit)
{
    if (text)
        decide_on(text, size_with_terminator(text, limit));
}

void __defcheck_copy_string(uintptr_t to, const char *from)
{
    size_t size = strlen(from) + 1;
    decide_on(from, size);
    dc_mark_defined(to, size);
}

void __defcheck_copy_padded_string(uintptr_t to, const char *from, size_t size)
{
    __defcheck_use_string(from, size);
    dc_mark_defined(to, size);
}

void __defcheck_compare_strings(const char *a, const char *b, size_t limit)
{
    size_t size = 0;
    while (size < limit && a[size] && a[size] == b[size])
        size++;
    size = dc_min(size + 1, limit);
    if (!decide_on(a, size))
        decide_on(b, size);
}

static bool differ_in_defined_bits(const uint8_t *a, const uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (a[i] != b[i] && (a[i] ^ b[i]) & ~(dc_undefined_bits((uintptr_t)&a[i], 1, false) |
                                              dc_undefined_bits((uintptr_t)&b[i], 1, false)))
            return true;
    return false;
}

static bool has_marks(const uint8_t *bytes, size_t size)
{
    size = dc_shadow_covered((uintptr_t)bytes, size);
    return dc_states_find((uintptr_t)bytes, size, DC_STATE_UNDEFINED_KINDS) < size;
}

__attribute__((noinline)) static void compare_closely(const uint8_t *a, const uint8_t *b,
                                                      size_t size)
{
    /* A defined difference settles the comparison, and what lies beyond it need not exist. */
    if ((has_marks(a, size) || has_marks(b, size)) && !differ_in_defined_bits(a, b, size) &&
        !decide_on(a, size))
        decide_on(b, size);
}

void __defcheck_compare_bytes(const uint8_t *a, const uint8_t *b, size_t size)
{
    if (!dc_is_short_and_defined((uintptr_t)a, size) ||
        !dc_is_short_and_defined((uintptr_t)b, size))
        compare_closely(a, b, size);
}

void __defcheck_search_string(const char *text, size_t wanted)
{
    decide_on(text, (size_t)(strchrnul(text, (int)wanted) - text) + 1);
}

void __defcheck_search_bytes(const void *bytes, size_t wanted, size_t size)
{
    const char *hit = size ? memchr(bytes, (int)wanted, size) : NULL;
    decide_on(bytes, hit ? (size_t)(hit - (const char *)bytes) + 1 : size);
}

/* Takes one argument, and returns it if it is a string. */
static const char *take_argument(va_list *arguments, int type)
{
    int base = type & ~PA_FLAG_MASK;
    if (type == PA_STRING)
        return va_arg(*arguments, const char *);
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
    return NULL;
}

static bool has_string_precision(const char *format)
{
    for (const char *dot = format; (dot = strchr(dot, '.')); dot++)
        if (dot[1 + strspn(dot + 1, "0123456789*$")] == 's')
            return true;
    return false;
}

void __defcheck_use_format(const char *format, ...)
{
    /* glibc's parser tells neither precisions, which may end a string early, nor %ls from %s. */
    if (!format || has_string_precision(format) || strstr(format, "ls"))
        return;
    int types[MAX_FORMAT_ARGUMENTS] = {0};
    size_t count = dc_min(parse_printf_format(format, DC_COUNT(types), types), DC_COUNT(types));
    va_list arguments;
    va_start(arguments, format);
    for (size_t i = 0; i < count; i++)
        __defcheck_use_string(take_argument(&arguments, types[i]), SIZE_MAX);
    va_end(arguments);
}

void __defcheck_define_items(uintptr_t address, size_t size, size_t count)
{
    dc_mark_defined(address, size * count);
}

void __defcheck_define_printed(uintptr_t address, size_t limit, size_t length)
{
    if (length <= INT_MAX)
        dc_mark_defined(address, dc_min(length + 1, limit));
}
