/* What unwinding needs to know of armhf. */
#ifndef DEFCHECK_STACK_ARCH_H
#define DEFCHECK_STACK_ARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unwind.h>

#define DC_CALLEE_SAVED_REGISTERS 4, 5, 6, 7, 8, 9, 10, 11

enum {
    DC_ARM_SP = 13,
    DC_ARM_PC = 15,
    DC_ARM_REGISTERS
};

struct dc_trace;

/* If the unwind tables run out at a frame, adds it, gives its registers and is true. */
bool dc_unwind_to_tableless_frame(struct dc_trace *trace, size_t program_frames,
                                  uintptr_t registers[DC_ARM_REGISTERS]);

static inline uintptr_t dc_stack_pointer_of(struct _Unwind_Context *context)
{
    return _Unwind_GetGR(context, DC_ARM_SP);
}

#endif
