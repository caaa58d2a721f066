/* Connects the host of the generated wrappers to defcheck's own shadow memory and reports. */
#include "shadow-backend.h"

#include "backend.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/by-value.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/witness.h"

bool dc_backend_satisfies(uintptr_t address, size_t size, enum dc_need need)
{
    return need == DC_NEED_DEFINED ? dc_is_defined(address, size)
                                   : dc_is_addressable(address, size);
}

bool dc_backend_exists(uintptr_t address, size_t size)
{
    struct dc_block block;
    return dc_block_at(address, &block) ? size <= dc_block_bytes_from(&block, address)
                                        : dc_is_readable(address, size);
}

static bool find_pattern(uintptr_t address, size_t size, struct dc_reading reading,
                         struct dc_bad_run *found)
{
    return reading.is_field ? dc_find_pattern_in_field(address, size, reading.site, found)
                            : dc_find_pattern_in_bytes(address, size, reading.site, found);
}

bool dc_backend_holds_unset(uintptr_t address, size_t size, struct dc_reading reading)
{
    return find_pattern(address, size, reading, &(struct dc_bad_run){0});
}

bool dc_backend_may_hold_unset(uintptr_t address, size_t size)
{
    return dc_may_hold_pattern(address, size);
}

bool dc_backend_is_unset(unsigned long value, size_t size, uintptr_t site)
{
    return dc_find_pattern_in_number(value, dc_min(size, sizeof value), site,
                                     &(struct dc_bad_run){0});
}

_Thread_local struct dc_judged_range dc_judged_range;

void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need)
{
    if (address - dc_judged_range.address < dc_judged_range.size)
        return;
    struct dc_error error = {.param = blame->param,
                             .address = address,
                             .size = size,
                             .detail = blame->detail,
                             .is_of_function = blame->is_of_function};
    enum dc_badness bad = dc_find_bad_bytes(address, size, need == DC_NEED_DEFINED, &error.bad);
    if (!bad && need == DC_NEED_DEFINED && find_pattern(address, size, blame->reading, &error.bad))
        bad = DC_BYTES_UNDEFINED;
    error.kind =
        bad == DC_BYTES_UNDEFINED ? DC_ERROR_PARAM_UNDEFINED : DC_ERROR_PARAM_UNADDRESSABLE;
    if (bad == DC_BYTES_UNADDRESSABLE && need != DC_NEED_DEFINED)
        dc_block_note_reported_write(address + error.bad.offset, size - error.bad.offset);
    if (bad)
        dc_report_error(&error);
}

void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size)
{
    struct dc_error error = {.kind = DC_ERROR_PARAM_VALUE,
                             .param = blame->param,
                             .size = size,
                             .value = (unsigned long)syscall->registers[index],
                             .bad = {.length = size},
                             .detail = blame->detail,
                             .is_of_function = blame->is_of_function};
    unsigned long bits = syscall->undefined_bits[index];
    if (bits) {
        size_t first = (size_t)__builtin_ctzl(bits) / 8;
        size_t end = sizeof bits - (size_t)__builtin_clzl(bits) / 8;
        error.bad = (struct dc_bad_run){first, dc_min(end, size) - first, syscall->origin, true};
    }
    dc_report_error(&error);
}

void dc_backend_warn(const char *text)
{
    dc_warn(text);
}

_Thread_local uintptr_t dc_followed_region;

void dc_backend_mark(uintptr_t address, size_t size)
{
    if (DC_UNLIKELY(address == dc_followed_region))
        return;
    dc_mark_defined(address, size);
    dc_accept_output(address, size);
}

uint8_t dc_backend_unset_bits(uintptr_t address)
{
    bool may_be_unset = dc_shadow_covered(address, 1) && dc_marked_bits(address);
    return may_be_unset && dc_is_readable(address, 1)
               ? (uint8_t)dc_undefined_bits(address, 1, false)
               : 0;
}

void dc_backend_mark_input(uintptr_t address, size_t size)
{
    dc_mark_defined(address, size);
    dc_accept_input(address, size);
}

void dc_backend_mark_lent(uintptr_t address, size_t size)
{
    dc_mark_defined(address, size);
    dc_excuse(address, dc_readable_size(address, dc_shadow_covered(address, size)));
}

void dc_backend_before_judging(void (*catch_up)(void))
{
    dc_catch_up_with_kernel = catch_up;
}

bool dc_backend_read(void *to, uintptr_t from, size_t size)
{
    return dc_read_safely(to, from, size);
}

void (*dc_on_resource_note)(const struct dc_resource_note *note);

void dc_backend_note(const struct dc_resource_note *note)
{
    dc_on_resource_note(note);
}
