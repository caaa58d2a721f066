/* What lies at an address on a stack, by the live frames and their debug data. Async-signal-safe.
 */
#ifndef DEFCHECK_ERRORS_STACK_SPOTS_H
#define DEFCHECK_ERRORS_STACK_SPOTS_H

#include "message.h"

#include "runtime/stack/unwind.h"

struct dc_program_frame {
    struct dc_live_frame live;
    uintptr_t end; /* the caller's stack pointer */
};

/* The calling thread's innermost frames, without defcheck's. Returns how many there are. */
size_t dc_list_program_frames(struct dc_program_frame *frames, size_t room);

struct dc_stack_spot {
    uintptr_t code; /* where the frame's function stands */
    bool is_other_threads;
    struct dc_frame_answer contents;
};

/* Needs the session, and the reply lasts until the next question. `unset` may be NULL. */
struct dc_field dc_ask_about_frame(enum dc_field_tag request, const struct dc_program_frame *frame,
                                   uintptr_t address, const struct dc_unset_bits *unset);

/* False if the reporter cannot be asked. */
bool dc_describe_in_frame(const struct dc_program_frame *frame, uintptr_t address,
                          struct dc_stack_spot *spot);

/* Knows the frames of the calling thread, and of any that is in a syscall. */
bool dc_find_stack_spot(uintptr_t address, struct dc_stack_spot *spot);

#endif
