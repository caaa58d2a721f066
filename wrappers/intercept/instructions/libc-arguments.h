/* Unset scalars that reach the kernel through a function of libc that has no stand-in. */
#ifndef DEFCHECK_INTERCEPT_LIBC_ARGUMENTS_H
#define DEFCHECK_INTERCEPT_LIBC_ARGUMENTS_H

#include "wrappers/backend/call.h"

/* For a syscall of libc's, while checked code has arguments pending. */
void dc_add_shadows_of_libc_call(struct dc_syscall *syscall);

#endif
