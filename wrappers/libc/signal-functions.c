/* The stand-ins that set handlers, which must run through ours with or without a trap. */
#include "runtime/base/signal-mask.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/by-value.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/ranges.h"
#include "wrappers/intercept/signals/signals.h"
#include "wrappers/intercept/stand-in.h"

#include <string.h>

/* The runtime is not a checked build, so its copies would make undefined bytes defined. */
static void carry_states(const void *to, const void *from, size_t size)
{
    dc_copy_excuses((uintptr_t)to, (uintptr_t)from, size);
    struct dc_bad_run found;
    if (dc_find_undefined((uintptr_t)from, size, &found))
        dc_mark_undefined((uintptr_t)to + found.offset, found.length, found.origin);
}

static void to_kernel(struct dc_action *action, const struct sigaction *given)
{
    *action = (struct dc_action){.handler = given->sa_sigaction,
                                 .flags = (unsigned)given->sa_flags | DC_SA_RESTORER,
                                 .restorer = dc_signal_return};
    memcpy(&action->mask, &given->sa_mask, sizeof action->mask);
    carry_states((const void *)&action->handler, (const void *)&given->sa_sigaction,
                 sizeof action->handler);
    carry_states(&action->flags, &given->sa_flags, sizeof given->sa_flags);
    carry_states(&action->mask, &given->sa_mask, sizeof action->mask);
    /* With the restorer's flag in it, the copy can no longer be known by its value. */
    struct dc_bad_run found;
    if (dc_is_defined((uintptr_t)&action->flags, sizeof given->sa_flags) &&
        dc_find_pattern_in_field((uintptr_t)&given->sa_flags, sizeof given->sa_flags,
                                 (uintptr_t)to_kernel, &found))
        dc_mark_undefined((uintptr_t)&action->flags, sizeof given->sa_flags, 0);
}

static void from_kernel(struct sigaction *wanted, const struct dc_action *action)
{
    *wanted = (struct sigaction){
        .sa_sigaction = action->handler,
        .sa_flags = (int)action->flags,
        .sa_restorer = action->restorer,
    };
    memcpy(&wanted->sa_mask, &action->mask, sizeof action->mask);
    dc_mark_defined((uintptr_t)wanted, sizeof *wanted);
    dc_accept_output((uintptr_t)wanted, sizeof *wanted);
}

DC_EXPORT int sigaction(int number, const struct sigaction *given, struct sigaction *old)
{
    DC_ENTRY(sigaction);
    struct dc_action action;
    struct dc_action previous;
    struct dc_syscall call = {
        .number = SYS_rt_sigaction,
        .registers = {number, given ? (long)&action : 0, old ? (long)&previous : 0, DC_MASK_SIZE},
    };
    dc_take_register_shadows(&call, (const void *)sigaction, 0);
    call.undefined_bits[3] = 0;
    bool is_libcs_own = number >= __SIGRTMIN && number < SIGRTMIN;
    if (dc_other_definition(&entry) || is_libcs_own)
        return ((__typeof__(sigaction) *)dc_next_definition(&entry))(number, given, old);

    if (given)
        to_kernel(&action, given);
    long result = dc_stand_in_call(&call, DC_SETS_ERRNO);
    dc_mark_defined((uintptr_t)&action, sizeof action);
    dc_withdraw_excuses((uintptr_t)&action, sizeof action);
    dc_withdraw_excuses((uintptr_t)&previous, sizeof previous);
    if (result == 0 && old)
        from_kernel(old, &previous);
    return (int)result;
}

static sighandler_t set_handler(struct dc_entry *entry, int number, sighandler_t handler)
{
    sighandler_t previous = ((__typeof__(signal) *)dc_next_definition(entry))(number, handler);
    return previous == SIG_ERR || dc_libc_is_trapped() ? previous
                                                       : dc_handler_adopt(number, previous);
}

/* These differ in flags and masks that only libc knows, so libc's own function does the work. */
#define SIGNAL_FUNCTION(name)                                                                \
    DC_EXPORT sighandler_t stand_in_##name(int number, sighandler_t handler) __asm__(#name); \
    sighandler_t stand_in_##name(int number, sighandler_t handler)                           \
    {                                                                                        \
        DC_ENTRY(name);                                                                      \
        return set_handler(&entry, number, handler);                                         \
    }

SIGNAL_FUNCTION(signal)
SIGNAL_FUNCTION(bsd_signal)
SIGNAL_FUNCTION(ssignal)
SIGNAL_FUNCTION(sysv_signal)
SIGNAL_FUNCTION(__sysv_signal)
SIGNAL_FUNCTION(sigset)
