// Memory and string functions are checked for just the bytes that they touch, and for overlap.
// expect: not wrong count
// expect: Byte 32 of the 40 that memcpy reads is unaddressable
// expect: Source and destination overlap in strcpy(0x
// expect: Source and destination overlap in memcpy(0x
// expect: not uninitialised
// libs: -w -U_FORTIFY_SOURCE
#include "tries.h"
#include <wchar.h>

static const void *volatile result;
static volatile size_t one = 1;

/* The action may touch `size` bytes at `p`, which hold "abc...", and one fewer is too few. */
#define NEEDS(size, action)            \
    do {                               \
        char *p = text_of(size, size); \
        SILENT(action; free(p));       \
        p = text_of((size) - 1, size); \
        REPORTED(action; free(p));     \
    } while (0)

#define NEEDS_WIDE(count, action)      \
    NEEDS((count) * sizeof(wchar_t), { \
        wchar_t *w = wide(p, count);   \
        action;                        \
    })

#define UNSEEN(action) (DEFCHECK_DISABLE_ERROR_REPORTING, action, DEFCHECK_ENABLE_ERROR_REPORTING)

static char *text_of(size_t room, size_t size)
{
    volatile char *text = fresh(room);
    for (size_t i = 0; i < size; i++)
        UNSEEN(text[i] = (char)(i + 1 < size ? 'a' + i % 26 : 0));
    return (char *)text;
}

static wchar_t *wide(char *bytes, size_t count)
{
    UNSEEN(result = wcsncpy((wchar_t *)bytes, L"abc", count));
    return (wchar_t *)bytes;
}

static char other[400], *volatile letters = "abcdefg";

static void try_memory(void)
{
    NEEDS(40, result = memcpy(other, p, 40 * one));
    REPORTED(result = memcpy(other, text_of(32, 32), 40 * one));
    NEEDS(300, result = memcpy(p, other, 300));
    NEEDS(24, result = memcpy(p, other, 24));
    NEEDS(24, result = memmove(other, p, 24));
    NEEDS(100, result = memmove(p + 1, p, 99 * one));
    NEEDS(24, result = memset(p, 0, 24));
    NEEDS(100, result = memset(p, 0, 100 * one));
    NEEDS(8, result = memccpy(p, letters, 0, 100));
    NEEDS(8, sink = memcmp(p, letters, 8 * one));
    NEEDS(8, result = memchr(p, 0, 100 * one));
    NEEDS(8, result = memrchr(p, 'a', 8 * one));
    SILENT(sink = memcmp(text_of(3, 3), letters, 8 * one));
}

static void try_strings(FILE *out)
{
    NEEDS(8, sink = (int)strlen(p));
    NEEDS(8, result = strcpy(p, letters));
    NEEDS(8, result = stpcpy(other, p));
    NEEDS(20, result = strncpy(p, letters, 20 * one));
    NEEDS(8, p[0] = 0; result = strcat(p, letters));
    NEEDS(6, p[2] = 0; result = strncat(p, letters, 3 * one));
    NEEDS(8, sink = strcmp(letters, p));
    NEEDS(8, result = strchr(p, 'z'));
    NEEDS(8, result = strrchr(p, 'a'));
    NEEDS(8, result = strstr(p, "zz"));
    NEEDS(8, sink = (int)strspn(p, letters));
    NEEDS(8, result = strpbrk(p, "xy"));
    NEEDS(8, sink = snprintf(p, 100, "%s", letters));
    NEEDS(8, fprintf(out, "file.so fails: %d %.2s %ls %s", 1, letters, L"wide", p));
    NEEDS(8, fprintf(out, "%*d%% %.*s", 2, 1, 8, p));
    SILENT(fprintf(out, "%1$.3s %2$.3s", letters, text_of(3, 8)));
    SILENT(fprintf(out, "%.3s.", text_of(3, 8)));
    NEEDS_WIDE(4, sink = (int)wcslen(w));
    NEEDS_WIDE(4, result = wcscpy(w, L"xyz"));
    NEEDS_WIDE(4, sink = wcscmp(w, L"abc"));
    NEEDS_WIDE(4, result = wmemset(w, 1, 4 * one));
    NEEDS_WIDE(4, fprintf(out, "%ls.", w));
}

static void try_overlaps(void)
{
    char *text = memcpy(fresh(300), "abc", 4);
    REPORTED(result = strcpy(text, text + one));
    REPORTED(result = strncpy(text + 2, text, 3 * one));
    SILENT(result = strncpy(text + 3, text, 3 * one));
    memset(text, 0, 300);
    REPORTED(result = strncat(text, text, one));
    REPORTED(result = memcpy(text + 99, text, 100 * one));
    SILENT(result = memcpy(text + 100, text, 100 * one));
    REPORTED(result = memcpy(text, text + 19 * one, 20));
    SILENT(result = memcpy(text, text + 20 * one, 20));
    SILENT(result = memcpy(text, text + !one, 20));
    SILENT(result = memmove(text + 1, text, 100 * one));
}

int main(void)
{
    try_memory();
    try_strings(fopen("/dev/null", "w"));
    try_overlaps();
    return 0;
}
