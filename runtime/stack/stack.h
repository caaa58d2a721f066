/* Call stacks as raw addresses. Everything here is async-signal-safe. */
#ifndef DEFCHECK_STACK_H
#define DEFCHECK_STACK_H

#include "runtime/options/options.h"

/* Names a stored stack for the life of the process. Equal stacks have equal ids; 0 is none. */
typedef uint32_t dc_stack_id;

/*
 * Every frame is an address inside the calling instruction, ready to symbolise. Frame 0 is the
 * outermost function of the runtime: a stand-in such as malloc or write, or an internal entry.
 * Those of a spec module may come next, and then the program's own.
 */
struct dc_stack {
    const uintptr_t *frames;
    size_t depth;
};

/* Notes that the module at the address holds a user's wrappers, and none of the program's code. */
void dc_note_spec_module(uintptr_t address);
bool dc_is_spec_module_code(uintptr_t address);

/* Gets done what the unwinder does at its first use, which must not happen inside a check. */
void dc_unwinder_start(void);

/* Unwinds the calling thread and keeps up to `depth` of the program's frames. */
dc_stack_id dc_stack_capture(size_t depth);

struct dc_stack dc_stack_get(dc_stack_id id);

/* For a fault. If the thread is unwinding its stack, ends that walk and does not return. */
void dc_stack_walk_end(void);

/* Runs `work` with signals blocked. A fault ends it, by way of the function above. */
void dc_run_until_fault(void (*work)(void *context), void *context);

#endif
