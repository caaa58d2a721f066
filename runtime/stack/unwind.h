/* Exact unwinding, by libgcc. */
#ifndef DEFCHECK_STACK_UNWIND_H
#define DEFCHECK_STACK_UNWIND_H

#include "internal/stack.h"

#include <unwind.h>

/* Laid out like struct dc_stack, with each frame's stack pointer at its call. */
struct dc_trace {
    size_t depth;
    uintptr_t frames[DC_MAX_FRAMES + 1];
    uintptr_t stack_pointers[DC_MAX_FRAMES + 1];
    struct _Unwind_Context *context; /* only while the walk lasts */
};

void dc_unwind(struct dc_trace *trace, size_t program_frames);

/* _Unwind_Backtrace, for a stack that may not be sound. */
void dc_walk_stack(_Unwind_Trace_Fn visit, void *context);

uintptr_t dc_stack_pointer_of(struct _Unwind_Context *context);
bool dc_is_runtime_code(uintptr_t address);

enum {
    DC_ARM_SP = 13,
    DC_ARM_PC = 15,
    DC_ARM_REGISTERS
};

/* ARM only. If the unwind tables run out at a frame, adds it, gives its registers and is true. */
bool dc_unwind_to_tableless_frame(struct dc_trace *trace, size_t program_frames,
                                  uintptr_t registers[DC_ARM_REGISTERS]);

/* An address inside the call that returns to `return_address`. */
static inline uintptr_t dc_call_before(uintptr_t return_address)
{
    return dc_code_address(return_address) - 1;
}

#endif
