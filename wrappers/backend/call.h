/* A call of the program, from where it is caught to where it is checked. */
#ifndef DEFCHECK_BACKEND_CALL_H
#define DEFCHECK_BACKEND_CALL_H

#include "runtime/blocks/container.h"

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

#endif
