/* Between catching a call (wrappers/catch) and the wrappers that the specs generate. */
#ifndef DEFCHECK_INTERNAL_CALL_H
#define DEFCHECK_INTERNAL_CALL_H

#include "internal/memory.h"

#define DC_SYSCALL_ARGUMENTS 6

/* A syscall as the kernel sees it, in this ABI's number and registers. */
struct dc_syscall {
    long number;
    long registers[DC_SYSCALL_ARGUMENTS];
    unsigned long undefined_bits[DC_SYSCALL_ARGUMENTS]; /* zero unless checked code called */
    dc_origin_id origin;                                /* of those bits */
};

/* Makes the call, by whatever means, and returns the kernel's result (-errno on failure). */
typedef long dc_syscall_performer(const struct dc_syscall *syscall, void *context);

/*
 * Runs the pre wrapper, `perform` and the post wrapper, and returns what `perform` returned.
 * `perform` may never return (exec, cancellation, longjmp from a handler). Async-signal-safe.
 */
long dc_wrap_syscall(const struct dc_syscall *syscall, dc_syscall_performer *perform,
                     void *context);

/* Forgets what is known of the descriptors from `first` to `last`: they were closed or replaced. */
void dc_forget_fds(unsigned first, unsigned last);

#endif
