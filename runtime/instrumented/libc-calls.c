/* What libc's memory functions read, decide on and write, when checked code calls them. */
#include "libc-calls.h"

#include "bounds.h"
#include "hooks.h"

#include "runtime/errors/errors.h"
#include "runtime/shadow/epochs.h"
#include "runtime/shadow/forbidden.h"
#include "runtime/shadow/tracking.h"
#include "runtime/shadow/witness.h"

#include <string.h>
#include <wchar.h>

bool dc_decide_on(const char *function, const void *bytes, size_t size)
{
    struct dc_bad_run found;
    if (dc_is_short_and_defined((uintptr_t)bytes, size))
        return false;
    dc_notice_end_of_call();
    /* An unset byte that comes first may be why the function goes on into invalid ones. */
    size_t valid = dc_find_forbidden((uintptr_t)bytes, size, &found) ? found.offset : size;
    if (!dc_find_undefined((uintptr_t)bytes, valid, &found))
        return valid < size && !dc_check_read(function, (uintptr_t)bytes, size);
    dc_report_error(&(struct dc_error){
        .kind = DC_ERROR_CONDITION,
        .function = function,
        .bad = {.origin = found.origin, .origin_is_guess = found.origin_is_guess}});
    return true;
}

void dc_decide_on_both(const char *function, const void *a, const void *b, size_t size)
{
    if (!dc_decide_on(function, a, size))
        dc_decide_on(function, b, size);
}

/* In these, a wild range is left for the function itself to fail on. */
DC_LIBC_HOOK(fill, uintptr_t to, size_t size)
{
    if (dc_is_short_and_defined(to, size) || !dc_check_write(function, to, size))
        return;
    if (size <= DC_SHORT_RANGE)
        dc_states_clear_short(to, size);
    else
        dc_states_clear(to, dc_shadow_covered(to, size));
}

static inline void move(const char *function, uintptr_t to, uintptr_t from, size_t size)
{
    if (DC_LIKELY(dc_is_short_and_defined(from, size))) {
        __defcheck_fill(function, to, size);
        return;
    }
    dc_notice_end_of_call();
    bool is_readable = dc_check_read(function, from, size);
    if (!dc_check_write(function, to, size) || dc_shadow_covered(to, size) < size)
        return;
    if (!is_readable)
        dc_states_clear(to, size);
    else if (dc_shadow_covered(from, size) == size)
        dc_copy_definedness(to, from, size);
}

/* Compilers themselves copy a struct onto itself with memcpy. */
static inline void copy(const char *function, uintptr_t to, uintptr_t from, size_t count,
                        size_t item_size)
{
    size_t size = count * item_size;
    if (DC_UNLIKELY(
            dc_ranges_overlap((struct dc_range){to, size}, (struct dc_range){from, size})) &&
        to != from)
        dc_report_overlap(function, to, from, count);
    move(function, to, from, size);
}

DC_LIBC_HOOK(move, uintptr_t to, uintptr_t from, size_t size)
{
    move(function, to, from, size);
}

DC_LIBC_HOOK(copy, uintptr_t to, uintptr_t from, size_t size)
{
    copy(function, to, from, size, 1);
}

/* How much a search that stops at `found`, or finds nothing, has read. */
static size_t size_searched(const void *start, const void *found, size_t item_size, size_t count)
{
    return found ? (uintptr_t)found - (uintptr_t)start + item_size : count * item_size;
}

DC_LIBC_HOOK(copy_until, uintptr_t to, const void *from, size_t last, size_t size)
{
    size_t copied = size ? size_searched(from, memchr(from, (int)last, size), 1, size) : 0;
    if (dc_ranges_overlap((struct dc_range){to, copied},
                          (struct dc_range){(uintptr_t)from, copied}))
        dc_report_overlap(function, to, (uintptr_t)from, size);
    dc_decide_on(function, from, copied);
    __defcheck_fill(function, to, copied);
}

/* The size up to and with the first byte that differs in a defined bit, or 0 if none does. */
static size_t size_that_settles(const uint8_t *a, const uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (a[i] != b[i] && (a[i] ^ b[i]) & ~(dc_undefined_bits((uintptr_t)&a[i], 1, false) |
                                              dc_undefined_bits((uintptr_t)&b[i], 1, false)))
            return i + 1;
    return 0;
}

static bool has_marks(const uint8_t *bytes, size_t size)
{
    size = dc_shadow_covered((uintptr_t)bytes, size);
    return dc_states_find((uintptr_t)bytes, size, DC_STATE_UNDEFINED_KINDS | DC_STATE_NOACCESS) <
           size;
}

/* A defined difference settles the comparison, and what lies beyond it need not exist. */
__attribute__((noinline)) static void compare_closely(const char *function, const uint8_t *a,
                                                      const uint8_t *b, size_t size)
{
    if (!has_marks(a, size) && !has_marks(b, size))
        return;
    size_t settling = size_that_settles(a, b, size);
    if (!settling)
        dc_decide_on_both(function, a, b, size);
    else if (dc_check_read(function, (uintptr_t)a, settling))
        dc_check_read(function, (uintptr_t)b, settling);
}

DC_LIBC_HOOK(compare_bytes, const uint8_t *a, const uint8_t *b, size_t size)
{
    if (!dc_is_short_and_defined((uintptr_t)a, size) ||
        !dc_is_short_and_defined((uintptr_t)b, size))
        compare_closely(function, a, b, size);
}

DC_LIBC_HOOK(search_bytes, const void *bytes, size_t wanted, size_t size)
{
    if (size)
        dc_decide_on(function, bytes,
                     size_searched(bytes, memchr(bytes, (int)wanted, size), 1, size));
}

DC_LIBC_HOOK(searched_backwards, const char *bytes, size_t size, const char *found)
{
    const char *last_read = found ? found : bytes;
    dc_decide_on(function, last_read, size - (size_t)(last_read - bytes));
}

DC_LIBC_HOOK(define_items, uintptr_t address, size_t size, size_t count)
{
    __defcheck_fill(function, address, size * count);
}

DC_LIBC_HOOK(copy_wide, uintptr_t to, uintptr_t from, size_t count)
{
    copy(function, to, from, count, sizeof(wchar_t));
}

DC_LIBC_HOOK(move_wide, uintptr_t to, uintptr_t from, size_t count)
{
    move(function, to, from, count * sizeof(wchar_t));
}

DC_LIBC_HOOK(fill_wide, uintptr_t to, size_t count)
{
    __defcheck_fill(function, to, count * sizeof(wchar_t));
}

DC_LIBC_HOOK(compare_wide, const uint8_t *a, const uint8_t *b, size_t count)
{
    __defcheck_compare_bytes(function, a, b, count * sizeof(wchar_t));
}

DC_LIBC_HOOK(search_wide, const wchar_t *items, size_t wanted, size_t count)
{
    if (count)
        dc_decide_on(
            function, items,
            size_searched(items, wmemchr(items, (wchar_t)wanted, count), sizeof *items, count));
}
