/* What unwinding needs to know of x86_64. */
#ifndef DEFCHECK_STACK_ARCH_H
#define DEFCHECK_STACK_ARCH_H

#include <stdint.h>
#include <unwind.h>

/* By their DWARF numbers: rbx, rbp and r12 to r15. */
#define DC_CALLEE_SAVED_REGISTERS 3, 6, 12, 13, 14, 15

static inline uintptr_t dc_stack_pointer_of(struct _Unwind_Context *context)
{
    return _Unwind_GetCFA(context);
}

#endif
