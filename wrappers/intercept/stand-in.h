/* What the stand-ins for libc's entry points share. It declares nothing of libc's. */
#ifndef DEFCHECK_INTERCEPT_STAND_IN_H
#define DEFCHECK_INTERCEPT_STAND_IN_H

#include "runtime/instrumented/arguments.h"
#include "runtime/modules/definitions.h"
#include "wrappers/backend/call.h"

enum dc_call_style {
    DC_SETS_ERRNO = 0,
    DC_CANCELLABLE = 1,   /* a cancellation point */
    DC_RETURNS_ERROR = 2, /* returns the error number and leaves errno alone */
};

/* Checks and performs a call, and returns what libc would. */
long dc_stand_in_call(const struct dc_syscall *syscall, unsigned style);

/* Whether that result means ENOSYS, for which libc has another way. */
bool dc_kernel_lacks_call(long result, unsigned style);

/* Checks a call in libc's own terms, around libc's function. Returns what that returned. */
int64_t dc_stand_in_around(const struct dc_syscall *call, struct dc_entry *entry, unsigned style);

/* Fills in the undefined bits of a call whose registers are C arguments from `first` on. */
static inline void dc_take_register_shadows(struct dc_syscall *call, const void *stand_in,
                                            size_t first)
{
    struct dc_argument_shadows shadows;
    if (DC_LIKELY(!dc_take_argument_shadows(stand_in, &shadows)))
        return;
    for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
        call->undefined_bits[i] = shadows.undefined_bits[first + i];
    call->origin = shadows.origin;
    if (first && shadows.undefined_bits[0])
        dc_report_unset_argument("(syscallno)", shadows.undefined_bits[0], sizeof call->number);
}

/* Keeps the stand-in's frame, which names the call in stacks, by ruling out a tail call. */
static inline int64_t dc_keep_frame(int64_t result)
{
    __asm__ volatile("" : "+r"(result));
    return result;
}

#endif
