/* The one road that every caught call takes, from a stand-in or from the trap. */
#include "catch.h"
#include "descriptors.h"

#include "../quick/call.h"
#include "internal/stand-in.h"

#include <pthread.h>
#include <sys/single_threaded.h>

_Thread_local struct dc_thread dc_thread;

extern const struct dc_special_call first_special[] __asm__("__start_defcheck_performers")
    __attribute__((visibility("hidden")));
extern const struct dc_special_call specials_end[] __asm__("__stop_defcheck_performers")
    __attribute__((visibility("hidden")));

static dc_syscall_performer *special_performers[DC_SYSCALL_LIMIT];

void dc_performers_start(void)
{
    for (const struct dc_special_call *call = first_special; call < specials_end; call++)
        special_performers[call->number] = call->perform;
}

static __attribute__((noinline)) long call_cancellably(const struct dc_syscall *syscall)
{
    int type;
    /* NOLINTNEXTLINE(cert-pos47-c): a cancellation point is made this way */
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    long result = dc_program_call(syscall);
    pthread_setcanceltype(type, &type);
    return result;
}

static inline long perform_plainly(const struct dc_syscall *syscall, bool is_cancellable)
{
    if (is_cancellable) {
        if (!__libc_single_threaded)
            return call_cancellably(syscall);
        pthread_testcancel();
    }
    return dc_program_call(syscall);
}

long dc_perform(const struct dc_syscall *syscall, void *caller)
{
    return perform_plainly(syscall, ((const struct dc_caller *)caller)->cancellable);
}

static dc_syscall_performer *performer_of(long number)
{
    if ((unsigned long)number < DC_COUNT(special_performers) && special_performers[number])
        return special_performers[number];
    return DC_UNLIKELY(dc_sigsys_is_held) ? dc_perform_with_true_mask : dc_perform;
}

static __attribute__((noinline)) long catch_fully(const struct dc_syscall *syscall,
                                                  struct dc_caller caller)
{
    dc_syscall_performer *perform = dc_names_private_fd(syscall) ? dc_perform_without_private_fds
                                                                 : performer_of(syscall->number);
    if (DC_UNLIKELY(dc_thread.is_checked_above))
        return perform(syscall, &caller);
    /* A vfork child would return through the spare stack, and wreck it for its parent. */
    if (DC_UNLIKELY(perform == dc_perform_clone) && dc_stack_is_cramped())
        return perform(syscall, &caller);
    return dc_wrap(syscall, perform, &caller);
}

static inline __attribute__((always_inline)) long catch_call(const struct dc_syscall *syscall,
                                                             struct dc_caller caller)
{
    struct dc_call call;
    const struct dc_route *route = NULL;
    if (DC_LIKELY(performer_of(syscall->number) == dc_perform && !dc_thread.is_checked_above &&
                  !dc_stack_is_cramped() && !dc_names_private_fd(syscall)))
        route = dc_check_quickly(&call, syscall, dc_libc_is_trapped());
    long result = DC_LIKELY(route) ? perform_plainly(syscall, caller.cancellable)
                                   : catch_fully(syscall, caller);
    if (DC_LIKELY(route))
        dc_finish_quickly(&call, route, result);
    dc_keep_private_fds_ahead(syscall, result);
    return result;
}

long dc_catch_trapped(const struct dc_syscall *syscall, ucontext_t *trapped)
{
    return catch_call(syscall, (struct dc_caller){.trapped = trapped});
}

long dc_stand_in_call(const struct dc_syscall *syscall, unsigned style)
{
    struct dc_caller caller = {.cancellable = style & DC_CANCELLABLE};
    return dc_as_libc_result(catch_call(syscall, caller), style);
}
