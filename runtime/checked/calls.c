/*
 * Undefined arguments and results. They are addressed to one function, and any other finds them
 * defined, so stock code between two checked functions cannot pass stale bits on. Bits that
 * nobody collects show that unknown code ran.
 */
#include "hooks.h"

#include "modules.h"
#include "thread.h"

#include <string.h>
#include <sys/single_threaded.h>

/* While it watches, every call is slow; after this many hooks the witnesses lapse instead. */
#define WATCH_BUDGET 200
#define REQUEST_BUDGET 20000

DC_EXPORT __thread struct dc_attention __defcheck_attention;

_Static_assert(offsetof(struct dc_attention, watching) == DC_ATTENTION_WATCHING, "the plugin's");

static __thread struct {
    uintptr_t addressee;
    const uint16_t *places;
    uint32_t size;
    uint32_t epoch;
    uint16_t budget;
    bool watches_shared_memory;
    bool is_in_last_call; /* the witnesses hold for this call's own checks, and no longer */
    uint64_t slots[DC_ARGUMENT_SLOTS];
} mail;

static atomic_uint last_epoch;

/* Drops whatever is pending. Any hook does this, so a signal handler that runs in the middle of
 * a hand-over can only cancel it. */
static void clear_mail(void)
{
    if (__defcheck_attention.arguments_pending || mail.is_in_last_call || !mail.budget--)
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
    return !__libc_single_threaded || mail.watches_shared_memory;
}

void dc_notice_end_of_call(void)
{
    if (mail.is_in_last_call)
        __defcheck_attention.watching = false;
}

uint32_t dc_watch_for_unknown_code(void)
{
    dc_notice_end_of_call();
    if (!dc_epoch_is_current(mail.epoch)) {
        __defcheck_attention.arguments_pending = false;
        mail.epoch = atomic_fetch_add_explicit(&last_epoch, 1, memory_order_relaxed) + 1;
        mail.budget = 0;
        mail.watches_shared_memory = mail.is_in_last_call = false;
    }
    mail.budget = (uint16_t)dc_max(mail.budget, WATCH_BUDGET);
    __defcheck_attention.watching = true;
    return mail.epoch;
}

void dc_watch_for_request(bool is_shared)
{
    dc_watch_for_unknown_code();
    mail.budget = REQUEST_BUDGET;
    mail.watches_shared_memory |= is_shared;
}

bool dc_epoch_is_current(uint32_t epoch)
{
    return __defcheck_attention.watching && !__defcheck_attention.arguments_pending &&
           epoch == mail.epoch;
}

DC_COLD_HOOK(void, pass)(uintptr_t callee, const uint64_t *slots, uint32_t size,
                         const uint16_t *places)
{
    clear_mail();
    bool watched = __defcheck_attention.watching &&
                   !(size & DC_HOOK_NO_POINTERS && !others_may_write() && dc_is_libc_code(callee));
    size &= DC_HOOK_SIZE_MASK;
    if (watched || any_set(slots, size)) {
        send(&__defcheck_attention.arguments_pending, callee, slots, size);
        mail.places = places;
    }
}

DC_COLD_HOOK(void, receive)(uintptr_t self, uint64_t *slots, uint32_t size,
                            struct dc_variadic_shadows *variadic)
{
    if (!variadic) {
        collect(&__defcheck_attention.arguments_pending, self, slots, size);
        return;
    }
    const uint16_t *places = mail.places;
    uint32_t count = mail.size / sizeof *slots;
    if (collect(&__defcheck_attention.arguments_pending, self, variadic->undefined_bits,
                sizeof variadic->undefined_bits) &&
        places) {
        memcpy(variadic->places, places, count * sizeof *places);
        variadic->count = count;
        variadic->origin = dc_last_source.origin;
    }
    memcpy(slots, variadic->undefined_bits, size);
}

DC_COLD_HOOK(void, give_result)(uintptr_t self, const uint64_t *slots, uint32_t size,
                                uintptr_t return_address)
{
    clear_mail();
    if (__defcheck_attention.watching && !dc_is_checked_code(return_address))
        __defcheck_attention.watching = false;
    if (any_set(slots, size))
        send(&__defcheck_attention.result_pending, self, slots, size);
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
    mail.is_in_last_call = others_may_write();
    return is_ours && any_set(shadows->undefined_bits, sizeof shadows->undefined_bits);
}

void dc_accept_call(const void *callee)
{
    if (__defcheck_attention.arguments_pending)
        collect(&__defcheck_attention.arguments_pending, (uintptr_t)callee, NULL, 0);
    dc_notice_end_of_call();
}

static uintptr_t variadic_address(const void *list, uint16_t place)
{
#ifdef __x86_64__
    const struct {
        uint32_t offsets[2];
        uintptr_t stack, saved_registers;
    } *fields = list;
    return place < DC_PLACE_ON_STACK ? fields->saved_registers + place
                                     : fields->stack + place - DC_PLACE_ON_STACK;
#else
    return *(const uintptr_t *)list + place - DC_PLACE_ON_STACK;
#endif
}

void __defcheck_va_start(const void *list, const struct dc_variadic_shadows *variadic)
{
    for (size_t i = 0; i < variadic->count; i++) {
        struct dc_value value = {.undefined_bits = variadic->undefined_bits[i]};
        if (!value.undefined_bits || variadic->places[i] == DC_PLACE_NONE)
            continue;
        uintptr_t address = variadic_address(list, variadic->places[i]);
        value.size = value.undefined_bits >> 32 ? 8 : 4;
        memcpy(&value.bytes, (const void *)address, value.size);
        dc_record(address, value, (struct dc_source){variadic->origin, true}, DC_WITNESS_UNWATCHED);
    }
}
