#include "bounds.h"

#include "runtime/base/text.h"
#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/shadow/forbidden.h"
#include "runtime/shadow/state.h"

#include <inttypes.h>

#define NARROWEST_WORD 4
#define WIDEST_VECTOR 64

/* A function's error is about its first bad byte, so that it reads alike whatever the data. */
__attribute__((noinline)) static void report(enum dc_error_kind kind, const char *function,
                                             struct dc_range range, struct dc_bad_run bad)
{
    char buffer[128];
    struct dc_text detail = DC_TEXT(buffer);
    struct dc_error error = {.kind = kind, .address = range.start, .size = range.size};
    if (function) {
        dc_text_format(&detail, "Byte %zu of the %zu that %s %s is unaddressable", bad.offset,
                       range.size, function, kind == DC_ERROR_INVALID_READ ? "reads" : "writes");
        error.size = 1;
        error.function = function;
        error.detail = detail.data;
    }
    if (function || range.size > sizeof(uint64_t))
        error.address += bad.offset;
    dc_report_error(&error);
}

bool dc_check_read(const char *function, uintptr_t address, size_t size)
{
    struct dc_bad_run bad;
    if (DC_LIKELY(!dc_find_forbidden(address, size, &bad)))
        return true;
    report(DC_ERROR_INVALID_READ, function, (struct dc_range){address, size}, bad);
    return false;
}

bool dc_check_write(const char *function, uintptr_t address, size_t size)
{
    struct dc_bad_run bad;
    if (DC_LIKELY(!dc_find_forbidden(address, size, &bad)))
        return true;
    report(DC_ERROR_INVALID_WRITE, function, (struct dc_range){address, size}, bad);
    dc_block_note_reported_write(address, size);
    dc_states_clear(address, bad.offset);
    return false;
}

uint64_t dc_extra_bytes_of_load(uintptr_t address, size_t size)
{
    if (size < NARROWEST_WORD || size > WIDEST_VECTOR || size & (size - 1) || address % size)
        return 0;
    uint64_t extra = 0;
    size_t done = 0;
    for (struct dc_bad_run bad; dc_find_forbidden(address + done, size - done, &bad);) {
        done += bad.offset;
        for (size_t end = done + bad.length; done < end; done++)
            extra |= UINT64_C(1) << done;
    }
    return (size_t)__builtin_popcountll(extra) < size ? extra : 0;
}

void dc_report_overlap(const char *function, uintptr_t to, uintptr_t from, size_t count)
{
    char buffer[128];
    struct dc_text call = DC_TEXT(buffer);
    dc_text_format(&call, "%s(0x%" PRIxPTR ", 0x%" PRIxPTR, function, to, from);
    if (count != SIZE_MAX)
        dc_text_format(&call, ", %zu", count);
    dc_text_add(&call, ")");
    dc_report_error(
        &(struct dc_error){.kind = DC_ERROR_OVERLAP, .function = function, .call = call.data});
}
