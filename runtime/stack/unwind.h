/* Exact unwinding, by libgcc. */
#ifndef DEFCHECK_STACK_UNWIND_H
#define DEFCHECK_STACK_UNWIND_H

#include "stack.h"

#include "stack/arch.h"

#include <unwind.h>

/* Laid out like struct dc_stack, with each frame's stack pointer at its call. */
struct dc_trace {
    size_t depth;
    uintptr_t frames[DC_MAX_FRAMES + 1];
    uintptr_t stack_pointers[DC_MAX_FRAMES + 1];
    struct _Unwind_Context *context; /* only while the walk lasts */
};

/* Gives the frames that have unwind rules. */
void dc_unwind(struct dc_trace *trace, size_t program_frames);

/* Each architecture has these. The first adds whatever other frames it can find. */
void dc_unwind_all(struct dc_trace *trace, size_t program_frames);
void dc_load_personalities(void);

/* _Unwind_Backtrace, for a stack that may not be sound. */
void dc_walk_stack(_Unwind_Trace_Fn visit, void *context);

bool dc_is_runtime_code(uintptr_t address);

/* An address inside the call that returns to `return_address`. */
static inline uintptr_t dc_call_before(uintptr_t return_address)
{
    return dc_code_address(return_address) - 1;
}

#endif
