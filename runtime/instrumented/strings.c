/* What libc's string functions read, decide on and write, when checked code calls them. */
#include "bounds.h"
#include "hooks.h"
#include "libc-calls.h"

#include <string.h>
#include <wchar.h>

/* Narrow or wide. Sizes are in bytes. */
struct string {
    const void *start;
    size_t size;      /* without the terminator */
    size_t read_size; /* with it, unless a limit comes first */
    size_t character_size;
};

static inline struct string measured(const void *start, size_t length, size_t limit, size_t unit)
{
    return (struct string){start, length * unit, dc_min(length + 1, limit) * unit, unit};
}

static inline struct string narrow(const char *text, size_t limit)
{
    return measured(text, limit == SIZE_MAX ? strlen(text) : strnlen(text, limit), limit, 1);
}

static inline struct string wide(const wchar_t *text, size_t limit)
{
    return measured(text, limit == SIZE_MAX ? wcslen(text) : wcsnlen(text, limit), limit,
                    sizeof *text);
}

static inline bool use(const char *function, struct string text)
{
    return dc_decide_on(function, text.start, text.read_size);
}

/* The function writes `target`, which lies in the string at `to`. */
static inline void copy(const char *function, uintptr_t to, struct dc_range target,
                        struct string from, size_t count)
{
    struct dc_range whole = {to, target.start - to + target.size};
    if (dc_ranges_overlap(whole, (struct dc_range){(uintptr_t)from.start, from.read_size}))
        dc_report_overlap(function, to, (uintptr_t)from.start, count);
    use(function, from);
    __defcheck_fill(function, target.start, target.size);
}

static void copy_whole(const char *function, uintptr_t to, struct string from)
{
    copy(function, to, (struct dc_range){to, from.read_size}, from, SIZE_MAX);
}

static void copy_padded(const char *function, uintptr_t to, struct string from, size_t count)
{
    copy(function, to, (struct dc_range){to, count * from.character_size}, from, count);
}

static void append(const char *function, struct string to, struct string from, size_t limit)
{
    uintptr_t start = (uintptr_t)to.start;
    use(function, to);
    copy(function, start, (struct dc_range){start + to.size, from.size + from.character_size}, from,
         limit);
}

DC_LIBC_HOOK(use_string, const char *text, size_t limit)
{
    if (text)
        use(function, narrow(text, limit));
}

DC_LIBC_HOOK(copy_string, uintptr_t to, const char *from)
{
    copy_whole(function, to, narrow(from, SIZE_MAX));
}

DC_LIBC_HOOK(copy_padded_string, uintptr_t to, const char *from, size_t count)
{
    copy_padded(function, to, narrow(from, count), count);
}

DC_LIBC_HOOK(append_string, const char *to, const char *from, size_t limit)
{
    append(function, narrow(to, SIZE_MAX), narrow(from, limit), limit);
}

DC_LIBC_HOOK(compare_strings, const char *a, const char *b, size_t limit)
{
    size_t count = 0;
    while (count < limit && a[count] && a[count] == b[count])
        count++;
    dc_decide_on_both(function, a, b, dc_min(count + 1, limit));
}

DC_LIBC_HOOK(search_string, const char *text, size_t wanted)
{
    dc_decide_on(function, text, (size_t)(strchrnul(text, (int)wanted) - text) + 1);
}

DC_LIBC_HOOK(searched_for_string, const char *text, const char *wanted, const char *found)
{
    struct string needle = narrow(wanted, SIZE_MAX);
    if (!use(function, needle))
        use(function, narrow(text, found ? (size_t)(found - text) + needle.size : SIZE_MAX));
}

DC_LIBC_HOOK(spanned, const char *text, const char *set, size_t length)
{
    if (!use(function, narrow(set, SIZE_MAX)))
        dc_decide_on(function, text, length + 1);
}

DC_LIBC_HOOK(searched_for_any, const char *text, const char *set, const char *found)
{
    __defcheck_spanned(function, text, set, found ? (size_t)(found - text) : strlen(text));
}

DC_LIBC_HOOK(use_wide_string, const wchar_t *text, size_t limit)
{
    if (text)
        use(function, wide(text, limit));
}

DC_LIBC_HOOK(copy_wide_string, uintptr_t to, const wchar_t *from)
{
    copy_whole(function, to, wide(from, SIZE_MAX));
}

DC_LIBC_HOOK(copy_padded_wide_string, uintptr_t to, const wchar_t *from, size_t count)
{
    copy_padded(function, to, wide(from, count), count);
}

DC_LIBC_HOOK(append_wide_string, const wchar_t *to, const wchar_t *from, size_t limit)
{
    append(function, wide(to, SIZE_MAX), wide(from, limit), limit);
}

DC_LIBC_HOOK(compare_wide_strings, const wchar_t *a, const wchar_t *b, size_t limit)
{
    size_t count = 0;
    while (count < limit && a[count] && a[count] == b[count])
        count++;
    dc_decide_on_both(function, a, b, dc_min(count + 1, limit) * sizeof *a);
}

DC_LIBC_HOOK(search_wide_string, const wchar_t *text, size_t wanted)
{
    size_t count = (size_t)(wcschrnul(text, (wchar_t)wanted) - text) + 1;
    dc_decide_on(function, text, count * sizeof *text);
}
