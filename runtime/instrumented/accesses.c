/* Loads, stores and uses of undefined bits in checked code. */
#include "bounds.h"
#include "hooks.h"
#include "thread.h"

#include "runtime/errors/errors.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/modules/modules.h"
#include "runtime/shadow/epochs.h"
#include "runtime/shadow/origin.h"
#include "runtime/shadow/witness.h"

#include <string.h>

__thread struct dc_source dc_last_source;

static struct dc_source source_for(uint32_t flags)
{
    return (struct dc_source){dc_last_source.origin,
                              dc_last_source.is_guess || !(flags & DC_HOOK_SURE_ORIGIN)};
}

/* False proves that the access is valid. */
static inline bool has_noaccess(uintptr_t address, size_t size)
{
    if (size > sizeof(uint64_t) || dc_states_adjacent(address, size) < size)
        return dc_states_find(address, size, DC_STATE_NOACCESS) < size;
    uint64_t states, within;
    memcpy(&states, dc_state_at(address), sizeof states);
    memcpy(&within, dc_short_range_masks + DC_SHORT_RANGE - size, sizeof within);
    return states & within & DC_EACH_BYTE(DC_STATE_NOACCESS);
}

static inline uint64_t extra_bytes(uintptr_t address, size_t size)
{
    return DC_UNLIKELY(has_noaccess(address, size)) ? dc_extra_bytes_of_load(address, size) : 0;
}

static inline void check_read(uintptr_t address, size_t size)
{
    if (DC_UNLIKELY(has_noaccess(address, size)) && !dc_extra_bytes_of_load(address, size))
        dc_check_read(NULL, address, size);
}

static inline bool check_write(uintptr_t address, size_t size)
{
    return DC_LIKELY(!has_noaccess(address, size)) || dc_check_write(NULL, address, size);
}

DC_COLD_HOOK(void, check_read)(uintptr_t address, uint32_t size)
{
    check_read(address, size);
}

/* The piece's first byte has the lowest bit of `extra`. */
static uint64_t load_piece(uintptr_t address, size_t size, uint32_t flags, uint64_t extra)
{
    dc_notice_end_of_call();
    uint64_t bits = dc_undefined_bits(address, size, flags & DC_HOOK_PRIVATE);
    if (bits)
        dc_last_source = dc_source_at(address + (unsigned)__builtin_ctzll(bits) / 8);
    else if (extra)
        dc_last_source = (struct dc_source){dc_origin_of_container(address), false};
    for (size_t i = 0; DC_UNLIKELY(extra) && i < size; i++, extra >>= 1)
        bits |= extra & 1 ? (uint64_t)UINT8_MAX << 8 * i : 0;
    return bits;
}

static uint64_t load(uintptr_t address, uint32_t flags)
{
    size_t size = flags & DC_HOOK_SIZE_MASK;
    /* A guard also comes here because of what else it tests. */
    if (dc_is_short_and_defined(address, size))
        return 0;
    if (flags & DC_HOOK_CHECKS_READ)
        check_read(address, size);
    return load_piece(address, size, flags, extra_bytes(address, size));
}

DC_COLD_HOOK(uint64_t, load)(uintptr_t address, uint32_t size)
{
    return load(address, size);
}

DC_COLD_HOOK(void, load_wide)(uintptr_t address, uint32_t size, uint8_t *undefined_bits)
{
    size_t total = size & DC_HOOK_SIZE_MASK;
    if (size & DC_HOOK_CHECKS_READ)
        check_read(address, total);
    uint64_t extra = extra_bytes(address, total);
    for (size_t done = 0, piece; done < total; done += piece, extra >>= piece) {
        piece = dc_min(total - done, sizeof(uint64_t));
        uint64_t bits = load_piece(address + done, piece, size, extra);
        memcpy(undefined_bits + done, &bits, piece);
    }
}

DC_COLD_HOOK(void, store)(uintptr_t address, uint32_t size, uint64_t undefined_bits, uint64_t bytes)
{
    if (!check_write(address, size & DC_HOOK_SIZE_MASK))
        return;
    if (!undefined_bits)
        dc_states_clear_short(address, size & DC_HOOK_SIZE_MASK);
    else
        dc_track(address, (struct dc_value){bytes, undefined_bits, size & DC_HOOK_SIZE_MASK},
                 source_for(size), DC_WITNESS_WATCHED);
}

DC_COLD_HOOK(void, store_wide)(uintptr_t address, uint32_t size, const uint8_t *undefined_bits,
                               const uint8_t *bytes)
{
    size_t total = size & DC_HOOK_SIZE_MASK;
    if (!check_write(address, total))
        return;
    for (size_t done = 0; done < total; done += sizeof(uint64_t)) {
        struct dc_value value = {.size = dc_min(total - done, sizeof(uint64_t))};
        memcpy(&value.bytes, bytes + done, value.size);
        memcpy(&value.undefined_bits, undefined_bits + done, value.size);
        dc_track(address + done, value, source_for(size), DC_WITNESS_WATCHED);
    }
}

DC_COLD_HOOK(void, store_defined)(uintptr_t address, uint32_t size)
{
    if (check_write(address, size))
        dc_states_clear(address, size);
}

static void copy_with_extra_bytes(uintptr_t to, uintptr_t from, size_t size, uint64_t extra)
{
    for (size_t done = 0; done < size; done += sizeof(uint64_t), extra >>= sizeof(uint64_t)) {
        struct dc_value value = {.size = dc_min(size - done, sizeof(uint64_t))};
        memcpy(&value.bytes, (const void *)(from + done), value.size);
        value.undefined_bits = load_piece(from + done, value.size, 0, extra);
        dc_track(to + done, value, dc_last_source, DC_WITNESS_WATCHED);
    }
}

DC_COLD_HOOK(void, copy_rarely)(uintptr_t to, uintptr_t from, size_t size)
{
    dc_notice_end_of_call();
    if (!from || !check_write(to, size))
        return;
    uint64_t extra = extra_bytes(from, size);
    if (DC_UNLIKELY(extra))
        copy_with_extra_bytes(to, from, size, extra);
    else
        dc_copy_definedness(to, from, size);
}

DC_COLD_HOOK(void, check_overlap)(uintptr_t to, uintptr_t from, size_t size)
{
    if (to != from)
        dc_report_overlap("memcpy", to, from, size);
}

void __defcheck_define(uintptr_t address, size_t size)
{
    if (size <= DC_SHORT_RANGE)
        dc_states_clear_short(address, size);
    else
        dc_states_clear(address, dc_shadow_covered(address, size));
}

static void check(uint64_t undefined_bits, uint32_t size, const char *function)
{
    if (!undefined_bits)
        return;
    struct dc_source source = source_for(size);
    size &= DC_HOOK_SIZE_MASK;
    dc_report_error(
        &(struct dc_error){.kind = size ? DC_ERROR_VALUE : DC_ERROR_CONDITION,
                           .size = size,
                           .function = function,
                           .bad = {.origin = source.origin, .origin_is_guess = source.is_guess}});
}

DC_COLD_HOOK(void, check)(uint64_t undefined_bits, uint32_t size)
{
    check(undefined_bits, size, NULL);
}

DC_COLD_HOOK(void, check_argument)(uint64_t undefined_bits, uint32_t size, const char *function)
{
    check(undefined_bits, size, function);
}

DC_COLD_HOOK(void, check_branch)(uintptr_t address, uint32_t size)
{
    check(load(address, size), DC_HOOK_SURE_ORIGIN, NULL);
}

DC_COLD_HOOK(void, check_use)(uintptr_t address, uint32_t size)
{
    check(load(address, size), size | DC_HOOK_SURE_ORIGIN, NULL);
}

DC_COLD_HOOK(void, blame)(uint64_t undefined_bits, struct dc_variable *variable)
{
    if (undefined_bits)
        dc_last_source = (struct dc_source){dc_origin_of_variable(variable), false};
}

DC_COLD_HOOK(void, expose)(uintptr_t callee, uintptr_t pointer, uint8_t *left)
{
    uint8_t count = __atomic_load_n(left, __ATOMIC_RELAXED);
    if (!count)
        return;
    __atomic_store_n(left, count - 1, __ATOMIC_RELAXED);
    if (dc_shadow_covered(pointer, 1) && *dc_state_at(pointer) & DC_STATE_UNDEFINED_KINDS &&
        !dc_is_checked_code(callee) && !dc_is_own_code(callee))
        dc_origin_expose(dc_source_at(pointer).origin, pointer);
}

void __defcheck_start_variable(uintptr_t address, size_t size, struct dc_variable *variable)
{
    size_t padded = dc_round_up(size, DC_GRANULE);
    uintptr_t *trailer = (uintptr_t *)(address + padded);
    dc_fill_fresh(address, padded);
    trailer[0] = (uintptr_t)variable;
    if (!variable->size)
        trailer[1] = size;
    *(dc_word *)dc_state_for_marking((uintptr_t)trailer) = DC_EACH_BYTE(DC_STATE_TRAILER);
}
