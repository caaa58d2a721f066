/*
 * Undefined arguments and results. They are addressed to one function, and any other finds them
 * defined, so stock code between two checked functions cannot pass stale bits on. Bits that
 * nobody collects show that unknown code ran.
 */
#include "arguments.h"
#include "hooks.h"
#include "thread.h"

#include "runtime/errors/errors.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/modules/modules.h"

#include <string.h>
#include <sys/single_threaded.h>

static __thread struct {
    uintptr_t addressee;
    const uint16_t *positions;
    uint32_t size;
    uint64_t slots[DC_ARGUMENT_SLOTS];
} mail;

/* Drops whatever is pending. Any hook does this, so a signal handler that runs in the middle of
 * a hand-over can only cancel it. */
static void clear_mail(void)
{
    if (__defcheck_attention.arguments_pending || dc_watch.is_in_last_call || !dc_watch.budget--)
        __defcheck_attention.watching = false;
    __defcheck_attention.arguments_pending = false;
    __defcheck_attention.result_pending = false;
}

static void send(volatile bool *pending, uintptr_t addressee, const uint64_t *slots, size_t size)
{
    *pending = true;
    atomic_signal_fence(memory_order_seq_cst);
    mail.addressee = addressee;
    mail.size = (uint32_t)size;
    for (size_t i = 0; i < size / sizeof *slots; i++)
        mail.slots[i] = slots[i];
}

/* Fills `slots`, with zeros unless the pending bits are for `addressee`. */
static bool collect(volatile bool *pending, uintptr_t addressee, uint64_t *slots, size_t size)
{
    bool ours = *pending && mail.addressee == addressee;
    size_t count = size / sizeof *slots, sent = ours ? mail.size / sizeof *slots : 0;
    for (size_t i = 0; i < count; i++)
        slots[i] = i < sent ? mail.slots[i] : 0;
    atomic_signal_fence(memory_order_seq_cst);
    if (ours && !*pending) {
        for (size_t i = 0; i < count; i++)
            slots[i] = 0;
        ours = false;
    }
    if (ours)
        *pending = false;
    clear_mail();
    return ours;
}

static bool any_set(const uint64_t *slots, size_t size)
{
    uint64_t any = 0;
    for (size_t i = 0; i < size / sizeof *slots; i++)
        any |= slots[i];
    return any;
}

static bool others_may_write(void)
{
    return !__libc_single_threaded || dc_watch.watches_shared_memory;
}

DC_COLD_HOOK(void, pass)(uintptr_t callee, const uint64_t *slots, uint32_t size,
                         const uint16_t *positions)
{
    clear_mail();
    bool watched = __defcheck_attention.watching &&
                   !(size & DC_HOOK_NO_POINTERS && !others_may_write() && dc_is_libc_code(callee));
    size &= DC_HOOK_SIZE_MASK;
    if (watched || any_set(slots, size)) {
        send(&__defcheck_attention.arguments_pending, callee, slots, size);
        mail.positions = positions;
    }
}

static void receive_variadic(uintptr_t self, uint64_t *slots, uint32_t size,
                             struct dc_variadic_shadows *variadic)
{
    const uint16_t *positions = mail.positions;
    uint32_t count = mail.size / sizeof *slots;
    if (collect(&__defcheck_attention.arguments_pending, self, variadic->undefined_bits,
                sizeof variadic->undefined_bits) &&
        positions) {
        memcpy(variadic->positions, positions, count * sizeof *positions);
        variadic->count = count;
        variadic->origin = dc_last_source.origin;
    }
    memcpy(slots, variadic->undefined_bits, size);
}

DC_COLD_HOOK(uint64_t, receive)(uintptr_t self, uint64_t *slots, uint32_t size,
                                struct dc_variadic_shadows *variadic)
{
    if (variadic)
        receive_variadic(self, slots, size, variadic);
    else if (!collect(&__defcheck_attention.arguments_pending, self, slots, size))
        return 0;
    uint32_t word = 0;
    for (size_t i = 0; i < size / sizeof *slots; i++)
        word |= slots[i] ? UINT32_C(1) << (DC_FIRST_BAY_BIT + i) | DC_ANY_BAY : 0;
    return word;
}

void dc_report_unset_argument(const char *param, uint64_t undefined_bits, size_t size)
{
    size_t first = (size_t)__builtin_ctzll(undefined_bits) / 8;
    size_t end = sizeof undefined_bits - (size_t)__builtin_clzll(undefined_bits) / 8;
    dc_report_error(&(struct dc_error){.kind = DC_ERROR_PARAM_VALUE,
                                       .param = param,
                                       .size = size,
                                       .bad = {first, end - first, dc_last_source.origin, true}});
}

DC_COLD_HOOK(void, give_result)(uintptr_t self, const uint64_t *slots, uint32_t size,
                                uintptr_t return_address)
{
    clear_mail();
    if (__defcheck_attention.watching && !dc_is_checked_code(return_address))
        __defcheck_attention.watching = false;
    if (!any_set(slots, size & DC_HOOK_SIZE_MASK))
        return;
    if (size & DC_HOOK_FROM_MAIN && dc_is_libc_code(return_address))
        dc_report_unset_argument("exit_group(status)", slots[0], sizeof(int));
    else
        send(&__defcheck_attention.result_pending, self, slots, size & DC_HOOK_SIZE_MASK);
}

DC_COLD_HOOK(void, take_result)(uintptr_t callee, uint64_t *slots, uint32_t size)
{
    collect(&__defcheck_attention.result_pending, callee, slots, size);
}

bool dc_collect_argument_shadows(const void *callee, struct dc_argument_shadows *shadows)
{
    shadows->origin = dc_last_source.origin;
    bool is_ours = collect(&__defcheck_attention.arguments_pending, (uintptr_t)callee,
                           shadows->undefined_bits, sizeof shadows->undefined_bits);
    dc_watch.is_in_last_call = others_may_write();
    return is_ours && any_set(shadows->undefined_bits, sizeof shadows->undefined_bits);
}

bool dc_collect_argument_slots(uintptr_t callee, uintptr_t alias, uint64_t *slots,
                               dc_origin_id *origin)
{
    *origin = dc_last_source.origin;
    return collect(&__defcheck_attention.arguments_pending,
                   mail.addressee == alias ? alias : callee, slots,
                   DC_ARGUMENT_SLOTS * sizeof *slots);
}

uintptr_t dc_peek_at_argument_shadows(struct dc_argument_shadows *shadows)
{
    size_t size = dc_min(mail.size, sizeof shadows->undefined_bits);
    *shadows = (struct dc_argument_shadows){.origin = dc_last_source.origin};
    memcpy(shadows->undefined_bits, mail.slots, size);
    uintptr_t addressee = mail.addressee;
    atomic_signal_fence(memory_order_seq_cst);
    return __defcheck_attention.arguments_pending && any_set(shadows->undefined_bits, size)
               ? addressee
               : 0;
}

void dc_give_undefined_result(uintptr_t callee, dc_origin_id origin)
{
    dc_last_source = (struct dc_source){origin, false};
    send(&__defcheck_attention.result_pending, callee, &(uint64_t){UINT64_MAX}, sizeof(uint64_t));
}

void dc_accept_call(const void *callee)
{
    if (__defcheck_attention.arguments_pending)
        collect(&__defcheck_attention.arguments_pending, (uintptr_t)callee, NULL, 0);
    dc_notice_end_of_call();
}

void __defcheck_va_start(const void *list, const struct dc_variadic_shadows *variadic)
{
    for (size_t i = 0; i < variadic->count; i++) {
        struct dc_value value = {.undefined_bits = variadic->undefined_bits[i]};
        if (!value.undefined_bits || variadic->positions[i] == DC_POSITION_NONE)
            continue;
        uintptr_t address = dc_variadic_address(list, variadic->positions[i]);
        value.size = value.undefined_bits > UINT32_MAX ? sizeof(uint64_t) : sizeof(uint32_t);
        memcpy(&value.bytes, (const void *)address, value.size);
        dc_track(address, value, (struct dc_source){variadic->origin, true}, DC_WITNESS_UNWATCHED);
    }
}
