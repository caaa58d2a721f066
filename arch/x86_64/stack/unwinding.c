/*
 * Where an address has no unwind rules, libgcc reads the code there, in case it ends a handler.
 * A made-up return address has no code, and under a debugger the fault would stop the program.
 */
#include "runtime/base/probe.h"
#include "runtime/stack/unwind.h"

#define SIGNAL_RETURN_SIZE 9

const void *__real__Unwind_Find_FDE(void *address, void *bases);
const void *__wrap__Unwind_Find_FDE(void *address, void *bases);

const void *__wrap__Unwind_Find_FDE(void *address, void *bases)
{
    const void *rules = __real__Unwind_Find_FDE(address, bases);
    if (!rules && !dc_probe((uintptr_t)address, 1 + SIGNAL_RETURN_SIZE))
        dc_stack_walk_end();
    return rules;
}

void dc_unwind_all(struct dc_trace *trace, size_t program_frames)
{
    dc_unwind(trace, program_frames);
}

/* A plain walk runs no personality routine here. */
void dc_load_personalities(void)
{
}
