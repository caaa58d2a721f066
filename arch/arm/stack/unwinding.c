/*
 * gcc gives C code no unwind tables on armhf, and libgcc stops at such a frame without passing it
 * on. It does look the frame's address up first, so the linker routes that look-up through here.
 */
#include "runtime/stack/unwind.h"

#include <execinfo.h>

/* libgcc looks up the return address less this. */
#define LOOKUP_OFFSET 2

uintptr_t __real___gnu_Unwind_Find_exidx(uintptr_t address, int *count);
uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count);

struct watch {
    const struct dc_trace *trace;
    uintptr_t *registers;
};

static __thread const struct watch *watch;

uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count)
{
    struct _Unwind_Context *context = watch ? watch->trace->context : NULL;
    /* A signal handler's own walk may pass through here in the middle of the watched one. */
    if (context && _Unwind_GetGR(context, DC_ARM_PC) == address + LOOKUP_OFFSET)
        for (int i = 0; i < DC_ARM_REGISTERS; i++)
            watch->registers[i] = _Unwind_GetGR(context, i);
    return __real___gnu_Unwind_Find_exidx(address, count);
}

bool dc_unwind_to_tableless_frame(struct dc_trace *trace, size_t program_frames,
                                  uintptr_t registers[DC_ARM_REGISTERS])
{
    const struct watch *interrupted = watch;
    const struct watch own = {trace, registers};
    trace->context = NULL;
    registers[DC_ARM_PC] = 0;
    atomic_signal_fence(memory_order_seq_cst);
    watch = &own;
    dc_unwind(trace, program_frames);
    watch = interrupted;

    if (!registers[DC_ARM_PC] || !trace->depth ||
        trace->depth > dc_min(program_frames, DC_MAX_FRAMES))
        return false;
    uintptr_t frame = dc_call_before(registers[DC_ARM_PC]);
    if (frame == trace->frames[trace->depth - 1])
        return false;
    trace->frames[trace->depth++] = frame;
    return true;
}

void dc_unwind_all(struct dc_trace *trace, size_t program_frames)
{
    uintptr_t registers[DC_ARM_REGISTERS];
    dc_unwind_to_tableless_frame(trace, program_frames, registers);
}

/* Passing one of libc's frames runs its personality routine, which would load libgcc_s. */
void dc_load_personalities(void)
{
    backtrace(&(void *){NULL}, 1);
}
