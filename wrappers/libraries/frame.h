/* The frame of a wrapped call, which the architecture's entry.S and calls.c share. */
#ifndef DEFCHECK_LIBRARIES_FRAME_H
#define DEFCHECK_LIBRARIES_FRAME_H

#include "libraries/arch.h"

#define DC_THUNK_COUNT 2048
#define DC_FLOAT_WORDS 16

/* Offsets. The frame starts with the copy of the arguments that came on the stack. */
#define DC_FRAME_CORE (32 * __SIZEOF_POINTER__)
#define DC_FRAME_FLOATS (DC_FRAME_CORE + DC_CORE_WORDS * __SIZEOF_POINTER__)
#define DC_FRAME_TARGET (DC_FRAME_FLOATS + DC_FLOAT_WORDS * __SIZEOF_POINTER__)

/* How the function is to be reached. A jump leaves no trace of the wrapper. */
#define DC_WAY_JUMP 0
#define DC_WAY_CALL 1
#define DC_WAY_BLAMED_CALL 2

#ifndef __ASSEMBLER__
#include "bindings.h"

#include "wrappers/engine/host.h"

#define DC_HOOK_STATE_WORDS 4

struct dc_function_frame {
    uintptr_t stack_copy[DEFCHECK_STACK_WORDS];
    uintptr_t core[DC_CORE_WORDS]; /* these two hold the arguments, and later the result */
    uintptr_t floats[DC_FLOAT_WORDS];
    uintptr_t target;

    struct dc_binding *binding;
    const uintptr_t *stack; /* the arguments there, which follow the return address */
    uintptr_t hook_state[DC_HOOK_STATE_WORDS];
    struct dc_function_arguments arguments;
    struct dc_call call;
};

/* Returns the way. After either kind of call, the second runs. */
long dc_before_function(struct dc_function_frame *frame, size_t thunk, const uintptr_t *stack);
void dc_after_function(struct dc_function_frame *frame);

/* Where a DC_WAY_BLAMED_CALL returns to. */
extern const char dc_blamed_return[] __attribute__((visibility("hidden")));

bool dc_is_blamed_above(void);

#endif
#endif
