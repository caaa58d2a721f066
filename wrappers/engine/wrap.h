/* What the engine offers to whoever catches calls. */
#ifndef DEFCHECK_ENGINE_WRAP_H
#define DEFCHECK_ENGINE_WRAP_H

#include "wrappers/backend/call.h"

/*
 * Runs the pre wrapper, `perform` and the post wrapper, and returns what `perform` returned.
 * `perform` may never return (exec, cancellation, longjmp from a handler). Async-signal-safe.
 */
long dc_wrap_syscall(const struct dc_syscall *syscall, dc_syscall_performer *perform,
                     void *context);

/* As reports give it, or NULL if the call has no spec. */
const char *dc_syscall_name(const struct dc_syscall *syscall);

/* Forgets what is known of the descriptors from `first` to `last`: they were closed or replaced. */
void dc_forget_fds(unsigned first, unsigned last);

#endif
