/* The calls that defcheck must not make, because an inherited seccomp filter may punish them. */
#ifndef DEFCHECK_BASE_REFUSED_CALLS_H
#define DEFCHECK_BASE_REFUSED_CALLS_H

/* Higher syscall numbers share the last entry. */
#define DC_CALL_SET_SIZE 512

#ifndef __ASSEMBLER__
#include <stdbool.h>

/* dc_kernel_call answers ENOSYS to each call that is set here. */
extern bool dc_refused_calls[DC_CALL_SET_SIZE] __attribute__((visibility("hidden")));
#endif

#endif
