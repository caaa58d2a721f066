/* Connects the host of the generated wrappers to defcheck's own shadow memory and reports. */
#include "shadow-backend.h"

#include "backend.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/shadow/addressable.h"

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

void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need)
{
    struct dc_error error = {
        .param = blame->param, .address = address, .size = size, .detail = blame->detail};
    enum dc_badness bad = dc_find_bad_bytes(address, size, need == DC_NEED_DEFINED, &error.bad);
    error.kind =
        bad == DC_BYTES_UNDEFINED ? DC_ERROR_PARAM_UNDEFINED : DC_ERROR_PARAM_UNADDRESSABLE;
    if (bad)
        dc_report_error(&error);
}

void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size)
{
    size_t first = (size_t)__builtin_ctzl(syscall->undefined_bits[index]) / 8;
    size_t end = sizeof(long) - (size_t)__builtin_clzl(syscall->undefined_bits[index]) / 8;
    dc_report_error(&(struct dc_error){
        .kind = DC_ERROR_PARAM_VALUE,
        .param = blame->param,
        .size = size,
        .bad = {first, dc_min(end, size) - first, syscall->origin, true},
        .detail = blame->detail,
    });
}

void dc_backend_warn(const char *text)
{
    dc_warn(text);
}

void dc_backend_mark(uintptr_t address, size_t size)
{
    dc_mark_defined(address, size);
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
