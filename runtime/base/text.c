#include "text.h"

#include <stdarg.h>
#include <string.h>

struct dc_text dc_text_in(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (struct dc_text){.data = buffer, .capacity = capacity};
}

void dc_text_add_bytes(struct dc_text *text, const void *bytes, size_t length)
{
    size_t fitting = dc_min(length, text->capacity - 1 - text->length);
    memcpy(text->data + text->length, bytes, fitting);
    text->length += fitting;
    text->data[text->length] = '\0';
    text->overflowed |= fitting < length;
}

void dc_text_add(struct dc_text *text, const char *string)
{
    dc_text_add_bytes(text, string, strlen(string));
}

static void add_number(struct dc_text *text, unsigned long long number, char conversion)
{
    const char *alphabet = conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    unsigned base = conversion == 'x' || conversion == 'X' ? 16 : 10;
    if (conversion == 'd' && (long long)number < 0) {
        dc_text_add(text, "-");
        number = -number;
    }
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = alphabet[number % base];
        number /= base;
    } while (number);
    dc_text_add_bytes(text, digits + first, sizeof digits - first);
}

static unsigned long long take_number(va_list *arguments, size_t longs, bool is_signed)
{
    if (longs > 1)
        return va_arg(*arguments, unsigned long long);
    if (is_signed)
        return (unsigned long long)(longs ? va_arg(*arguments, long) : va_arg(*arguments, int));
    return longs ? va_arg(*arguments, unsigned long) : va_arg(*arguments, unsigned);
}

/* Returns what follows the conversion. */
static const char *convert(struct dc_text *text, const char *format, va_list *arguments)
{
    size_t limit = text->capacity;
    if (*format == '.') {
        limit = (size_t)va_arg(*arguments, int);
        format += strlen(".*");
    }
    size_t longs = strspn(format, "lz");
    char conversion = format[longs];
    if (conversion == 's') {
        const char *string = va_arg(*arguments, const char *);
        dc_text_add_bytes(text, string, strnlen(string, limit));
    } else if (conversion == 'c') {
        char character = (char)va_arg(*arguments, int);
        dc_text_add_bytes(text, &character, 1);
    } else if (conversion == '%') {
        dc_text_add(text, "%");
    } else {
        add_number(text, take_number(arguments, longs, conversion == 'd'), conversion);
    }
    return format + longs + 1;
}

void dc_text_format_list(struct dc_text *text, const char *format, va_list arguments)
{
    va_list rest;
    va_copy(rest, arguments);
    while (*format) {
        size_t plain = strcspn(format, "%");
        dc_text_add_bytes(text, format, plain);
        format += plain;
        if (*format)
            format = convert(text, format + 1, &rest);
    }
    va_end(rest);
}

void dc_text_format(struct dc_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dc_text_format_list(text, format, arguments);
    va_end(arguments);
}

void dc_text_add_grouped(struct dc_text *text, uint64_t number)
{
    uint64_t unit = 1;
    while (number / unit >= 1000)
        unit *= 1000;
    dc_text_format(text, "%u", (unsigned)(number / unit));
    while (unit /= 1000) {
        unsigned group = (unsigned)(number / unit % 1000);
        dc_text_format(text, ",%u%u%u", group / 100, group / 10 % 10, group % 10);
    }
}

bool dc_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}
