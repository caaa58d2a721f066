/* Exact unwinding: by libgcc, and on armhf also from the code where that has no tables. */
#ifndef DEFCHECK_STACK_UNWIND_H
#define DEFCHECK_STACK_UNWIND_H

#include "stack.h"

#include "stack/arch.h"

/* Laid out like struct dc_stack, with each frame's stack pointer at its call. */
struct dc_trace {
    size_t depth;
    uintptr_t frames[DC_MAX_FRAMES + 1];
    uintptr_t stack_pointers[DC_MAX_FRAMES + 1];
};

void dc_unwind(struct dc_trace *trace, size_t program_frames);

#define DC_FRAME_REGISTERS 16

struct dc_live_frame {
    uintptr_t pc; /* where it will go on */
    uintptr_t stack_pointer;
    bool is_interrupted; /* by a signal or a diverted instruction, and not in a call */
    /* By DWARF's numbers. Only the callee-saved ones and the stack pointer mean anything. */
    uintptr_t registers[DC_FRAME_REGISTERS];
};

/* Returns whether the walk goes on. */
typedef bool dc_frame_visitor(const struct dc_live_frame *frame, void *context);

/* Visits the calling thread's frames, innermost first. The stack need not be sound. */
void dc_walk_stack(dc_frame_visitor *visit, void *context);

/* The same for any thread's frames, from where it switched to one of defcheck's own stacks. */
void dc_walk_stack_from(uintptr_t left_at, dc_frame_visitor *visit, void *context);

/* Each architecture has these. The first is either walk, with no guard against faults. */
void dc_follow_frames(uintptr_t left_at, dc_frame_visitor *visit, void *context);
void dc_load_personalities(void);

bool dc_is_runtime_code(uintptr_t address);

/* Leaves other code that works for defcheck out of stacks. Call it before threads start. */
void dc_hide_frames_in(uintptr_t start, uintptr_t end);

/* An address inside the call that returns to `return_address`. */
static inline uintptr_t dc_call_before(uintptr_t return_address)
{
    return dc_code_address(return_address) - 1;
}

#endif
