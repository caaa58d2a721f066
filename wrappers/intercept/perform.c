/* The one road that every caught call takes, from a stand-in or from a syscall instruction. */
#include "machine.h"
#include "stand-in.h"
#include "start.h"

#include "runtime/process/foreign-threads.h"
#include "wrappers/engine/quick-call.h"
#include "wrappers/engine/wrap.h"
#include "wrappers/intercept/descriptors/descriptors.h"
#include "wrappers/intercept/memory/own-maps.h"

#include <pthread.h>
#include <sys/single_threaded.h>

/* More than dc_call_as_program and its caller keep on the stack. */
#define CALL_FRAMES_SIZE 256

_Thread_local struct dc_thread dc_thread;
dc_syscall_performer *_Atomic dc_overriding_performer;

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

static inline long call_kernel(const struct dc_syscall *syscall, const struct dc_own_stack *stack)
{
    struct dc_waiting_call waiting = {stack->left_at, syscall, false};
    for (;;) {
        long result = dc_call_as_program(syscall, &waiting);
        if (DC_LIKELY(!waiting.must_restart))
            return result;
        waiting.must_restart = false;
    }
}

long dc_program_call(const struct dc_syscall *syscall)
{
    return call_kernel(syscall, dc_own_stack_at((uintptr_t)__builtin_frame_address(0)));
}

static __attribute__((noinline)) long call_cancellably(const struct dc_syscall *syscall,
                                                       const struct dc_own_stack *stack)
{
    int type;
    /* NOLINTNEXTLINE(cert-pos47-c): a cancellation point is made this way */
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    long result = call_kernel(syscall, stack);
    pthread_setcanceltype(type, &type);
    return result;
}

static inline long perform_plainly(const struct dc_syscall *syscall, struct dc_caller *caller)
{
    if (caller->cancellable) {
        if (!__libc_single_threaded)
            return call_cancellably(syscall, caller->stack);
        pthread_testcancel();
    }
    long result = call_kernel(syscall, caller->stack);
    caller->was_made = true;
    return result;
}

long dc_perform(const struct dc_syscall *syscall, void *caller)
{
    return perform_plainly(syscall, caller);
}

static inline dc_syscall_performer *special_performer_of(long number)
{
    return (unsigned long)number < DC_COUNT(special_performers) ? special_performers[number] : NULL;
}

bool dc_is_special_call(long number)
{
    return special_performer_of(number) != NULL;
}

long dc_perform_as_usual(const struct dc_syscall *syscall, void *caller)
{
    if (dc_names_private_fd(syscall))
        return dc_perform_without_private_fds(syscall, caller);
    long result;
    if (dc_may_name_own_maps(syscall) && dc_read_own_maps(syscall, caller, &result))
        return result;
    dc_syscall_performer *special = special_performer_of(syscall->number);
    return special ? special(syscall, caller) : dc_perform(syscall, caller);
}

long dc_perform_unchecked(const struct dc_syscall *syscall, void *caller)
{
    dc_syscall_performer *overriding = dc_overriding_performer;
    return (overriding ? overriding : dc_perform_as_usual)(syscall, caller);
}

static __attribute__((noinline)) long catch_fully(const struct dc_syscall *syscall,
                                                  struct dc_caller *caller)
{
    return DC_UNLIKELY(dc_thread.is_checked_above)
               ? dc_perform_unchecked(syscall, caller)
               : dc_wrap_syscall(syscall, dc_perform_unchecked, caller);
}

static inline __attribute__((always_inline)) long catch_call(const struct dc_syscall *syscall,
                                                             struct dc_caller *caller)
{
    struct dc_call call;
    const struct dc_route *route = NULL;
    if (DC_LIKELY(!special_performer_of(syscall->number) && !dc_overriding_performer &&
                  !dc_thread.is_checked_above && !dc_names_private_fd(syscall) &&
                  !dc_may_name_own_maps(syscall)))
        route = dc_check_quickly(&call, syscall, dc_libc_is_trapped());
    long result =
        DC_LIKELY(route) ? perform_plainly(syscall, caller) : catch_fully(syscall, caller);
    if (DC_LIKELY(route))
        dc_finish_quickly(&call, route, result);
    dc_keep_private_fds_ahead(syscall, result);
    return result;
}

long dc_catch_instruction(const struct dc_syscall *syscall, struct dc_caller *caller)
{
    return catch_call(syscall, caller);
}

static long catch_plain(void *syscall, struct dc_own_stack *stack)
{
    return catch_call(syscall, &(struct dc_caller){.stack = stack});
}

static long catch_cancellable(void *syscall, struct dc_own_stack *stack)
{
    return catch_call(syscall, &(struct dc_caller){.stack = stack, .cancellable = true});
}

static __attribute__((noinline)) long call_on_programs_stack(const struct dc_syscall *syscall)
{
    uintptr_t unused = (uintptr_t)__builtin_frame_address(0) - CALL_FRAMES_SIZE;
    return dc_call_as_program(syscall, &(struct dc_waiting_call){unused, syscall, false});
}

bool dc_call_if_foreign(dc_register *registers)
{
    if (!dc_is_foreign_thread())
        return false;
    struct dc_syscall syscall = dc_machine_syscall(registers);
    registers[DC_RESULT] = call_on_programs_stack(&syscall);
    return true;
}

long dc_stand_in_call(const struct dc_syscall *syscall, unsigned style)
{
    if (dc_is_foreign_thread())
        return dc_as_libc_result(call_on_programs_stack(syscall), style);
    dc_stack_work *work = style & DC_CANCELLABLE ? catch_cancellable : catch_plain;
    return dc_as_libc_result(dc_on_own_stack(work, (void *)syscall), style);
}
