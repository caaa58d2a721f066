/*
 * gcc gives C code no unwind tables on armhf, and libgcc stops at such a frame without passing it
 * on. It does look the frame's address up first, so the linker routes that look-up through here.
 */
#include "unwind.h"

/* libgcc looks up the return address less this. */
#define LOOKUP_OFFSET 2

uintptr_t __real___gnu_Unwind_Find_exidx(uintptr_t address, int *count);
uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count);

static __thread uintptr_t last_return_address;

uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count)
{
    last_return_address = address + LOOKUP_OFFSET;
    return __real___gnu_Unwind_Find_exidx(address, count);
}

void dc_unwind_to_tableless_frame(struct dc_trace *trace, size_t program_frames)
{
    uintptr_t interrupted = last_return_address;
    dc_unwind(trace, program_frames);
    uintptr_t return_address = last_return_address;
    last_return_address = interrupted;

    uintptr_t frame = dc_call_before(return_address);
    bool has_room = trace->depth <= dc_min(program_frames, DC_MAX_FRAMES);
    if (return_address && trace->depth && has_room && frame != trace->frames[trace->depth - 1])
        trace->frames[trace->depth++] = frame;
}
