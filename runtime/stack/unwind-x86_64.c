/*
 * Where an address has no unwind rules, libgcc reads the code there, in case it ends a handler.
 * A made-up return address has no code, and under a debugger the fault would stop the program.
 */
#include "unwind.h"

#include "internal/memory.h"

#define SIGNAL_RETURN_SIZE 9

const void *__real__Unwind_Find_FDE(void *address, void *bases);
const void *__wrap__Unwind_Find_FDE(void *address, void *bases);

const void *__wrap__Unwind_Find_FDE(void *address, void *bases)
{
    const void *rules = __real__Unwind_Find_FDE(address, bases);
    char code[1 + SIGNAL_RETURN_SIZE];
    if (!rules && !dc_read_safely(code, (uintptr_t)address, sizeof code))
        dc_stack_walk_end();
    return rules;
}
