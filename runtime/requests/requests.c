#include "requests.h"

#include "allocators.h"
#include "marks.h"

#include "runtime/errors/errors.h"
#include "runtime/instrumented/thread.h"
#include "runtime/leaks/leaks.h"
#include "runtime/options/options.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/origin.h"
#include "runtime/shadow/witness.h"

enum {
    VBITS_DONE = 1,
    VBITS_UNADDRESSABLE = 3,
};

#define MARKED UINTPTR_MAX

static struct dc_requester requester_here(bool is_checked)
{
    dc_stack_id stack = dc_request_stack();
    return (struct dc_requester){dc_origin_of_stack(DC_ORIGIN_CLIENT_REQUEST, stack), is_checked};
}

static void define_if_addressable(uintptr_t address, size_t size)
{
    for (struct dc_bad_run bad; dc_find_unaddressable(address, size, &bad);) {
        dc_request_defined(address, bad.offset);
        address += bad.offset + bad.length;
        size -= bad.offset + bad.length;
    }
    dc_request_defined(address, size);
}

static uintptr_t check(uintptr_t address, size_t size, bool for_definedness)
{
    struct dc_error error = {.address = address, .size = size};
    enum dc_badness bad = for_definedness
                              ? dc_judge_bytes(address, size, (uintptr_t)check, &error.bad)
                              : dc_find_bad_bytes(address, size, false, &error.bad);
    if (!bad)
        return 0;
    /* Unaddressable bytes are found first, but unset ones before them are an error too. */
    bool is_cut_short = for_definedness && bad != DC_BYTES_UNDEFINED && error.bad.offset;
    uintptr_t earlier = is_cut_short ? check(address, error.bad.offset, true) : 0;
    error.kind =
        bad == DC_BYTES_UNDEFINED ? DC_ERROR_CLIENT_UNDEFINED : DC_ERROR_CLIENT_UNADDRESSABLE;
    dc_report_error(&error);
    return earlier ? earlier : address + error.bad.offset;
}

static bool both_addressable(uintptr_t first, uintptr_t second, size_t size)
{
    return dc_is_addressable(first, size) && dc_is_addressable(second, size);
}

static uintptr_t get_bits(uintptr_t address, uintptr_t bits, size_t size)
{
    if (!both_addressable(address, bits, size))
        return VBITS_UNADDRESSABLE;
    if (size)
        dc_get_undefined_bits(address, size, (uint8_t *)bits);
    dc_mark_defined(bits, size);
    return VBITS_DONE;
}

static uintptr_t set_bits(uintptr_t address, uintptr_t bits, size_t size, bool is_checked)
{
    if (!both_addressable(address, bits, size))
        return VBITS_UNADDRESSABLE;
    dc_request_bits(address, (const uint8_t *)bits, size, requester_here(is_checked));
    return VBITS_DONE;
}

static bool may_change_states(uintptr_t kind)
{
    return kind != DEFCHECK_KIND_RUNNING && kind != DEFCHECK_KIND_COUNT_ERRORS &&
           kind != DEFCHECK_KIND_REPORTING && kind != DEFCHECK_KIND_CHECK_DEFINED &&
           kind != DEFCHECK_KIND_CHECK_ADDRESSABLE;
}

uintptr_t dc_serve_request(uintptr_t kind, const uintptr_t *arguments, uintptr_t fallback)
{
    uintptr_t address = arguments[0];
    size_t size = arguments[1];
    bool is_checked = kind & DEFCHECK_FROM_CHECKED_CODE;
    kind &= ~(uintptr_t)DEFCHECK_FROM_CHECKED_CODE;
    if (may_change_states(kind))
        dc_deferring_end();
    switch (kind) {
    case DEFCHECK_KIND_RUNNING:
        return 1;
    case DEFCHECK_KIND_DEFINED:
        dc_request_defined(address, size);
        return MARKED;
    case DEFCHECK_KIND_UNDEFINED:
        dc_request_undefined(address, size, requester_here(is_checked));
        return MARKED;
    case DEFCHECK_KIND_NOACCESS:
        dc_mark_noaccess(address, size);
        return MARKED;
    case DEFCHECK_KIND_DEFINED_IF_ADDRESSABLE:
        define_if_addressable(address, size);
        return MARKED;
    case DEFCHECK_KIND_CHECK_DEFINED:
    case DEFCHECK_KIND_CHECK_ADDRESSABLE:
        return check(address, size, kind == DEFCHECK_KIND_CHECK_DEFINED);
    case DEFCHECK_KIND_GET_VBITS:
        return get_bits(address, arguments[1], arguments[2]);
    case DEFCHECK_KIND_SET_VBITS:
        return set_bits(address, arguments[1], arguments[2], is_checked);
    case DEFCHECK_KIND_MALLOCLIKE ... DEFCHECK_KIND_POOL_EXISTS:
        return dc_serve_allocator_request(kind, arguments, is_checked);
    case DEFCHECK_KIND_COUNT_ERRORS:
        return dc_error_count();
    case DEFCHECK_KIND_REPORTING:
        (arguments[0] == 1 ? dc_reports_disable : dc_reports_enable)();
        return 0;
    case DEFCHECK_KIND_LEAK_CHECK:
        dc_check_leaks(
            (struct dc_leak_check){.is_full = !arguments[0], .only_growth = arguments[1]});
        return 0;
    case DEFCHECK_KIND_LEAKED:
        return dc_leak_total(DC_LEAK_DEFINITE, arguments[0]) +
               dc_leak_total(DC_LEAK_INDIRECT, arguments[0]);
    default:
        return fallback;
    }
}

uintptr_t defcheck_request(uintptr_t kind, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d)
{
    dc_accept_call(defcheck_request);
    return dc_serve_request(kind, (const uintptr_t[DC_REQUEST_ARGUMENTS]){a, b, c, d}, 0);
}
