/* Parsing a number decides on its characters and on the one after them, but on no terminator. */
#include "hooks.h"

#include "runtime/shadow/state.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#define REAL (-1) /* as a base */

static size_t blanks_and_sign(const char *text)
{
    size_t length = 0;
    while (isspace((unsigned char)text[length]))
        length++;
    return length + (text[length] == '-' || text[length] == '+');
}

__attribute__((noinline)) static void use_exactly(const char *function, const char *text, int base)
{
    int error = errno;
    char *end = (char *)text;
    if (base == REAL)
        (void)strtod(text, &end);
    else
        (void)strtoull(text, &end, base);
    errno = error;
    __defcheck_use_string(function, text, dc_max((size_t)(end - text), blanks_and_sign(text)) + 1);
}

/* Mostly the characters are defined, and then parsing them twice would be a waste. */
static void use_numeral(const char *function, const char *text, int base)
{
    if (!text)
        return;
    size_t length = blanks_and_sign(text);
    while (isdigit((unsigned char)text[length]))
        length++;
    bool ends_here = base == REAL ? isspace((unsigned char)text[length]) || !text[length]
                                  : !isalpha((unsigned char)text[length]);
    if (!ends_here || !dc_is_short_and_defined((uintptr_t)text, length + 1))
        use_exactly(function, text, base);
}

DC_LIBC_HOOK(use_integer, const char *text, size_t base)
{
    if ((int)base >= 0)
        use_numeral(function, text, (int)base);
}

DC_LIBC_HOOK(use_decimal, const char *text)
{
    use_numeral(function, text, 10);
}

DC_LIBC_HOOK(use_real, const char *text)
{
    use_numeral(function, text, REAL);
}
