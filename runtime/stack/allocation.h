/* Stacks for calls as frequent as malloc. */
#ifndef DEFCHECK_STACK_ALLOCATION_H
#define DEFCHECK_STACK_ALLOCATION_H

#include "stack.h"

dc_stack_id dc_allocation_stack(uintptr_t return_address, uintptr_t caller_stack_pointer);

/* The stack of the exported function that this stands in. */
#define DC_ALLOCATION_STACK() \
    dc_allocation_stack((uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa())

/* Set while defcheck starts. What libc allocates for it then has one stack, and is not counted. */
extern __thread bool dc_allocations_are_own;
bool dc_is_own_allocation(dc_stack_id stack);

/* After a call, keeps it from becoming a jump that would drop the caller from stacks. */
#define DC_KEEP_FRAME() __asm__ volatile("")

#endif
