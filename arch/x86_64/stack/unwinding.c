/*
 * Where an address has no unwind rules, libgcc reads the code there, in case it ends a handler.
 * A made-up return address has no code, and under a debugger the fault would stop the program.
 */
#include "runtime/base/probe.h"
#include "runtime/stack/unwind.h"

#include <unwind.h>

#define SIGNAL_RETURN_SIZE 9

const void *__real__Unwind_Find_FDE(void *address, void *bases);
const void *__wrap__Unwind_Find_FDE(void *address, void *bases);
void dc_backtrace_from(_Unwind_Trace_Fn visit, void *argument, uintptr_t left_at);

const void *__wrap__Unwind_Find_FDE(void *address, void *bases)
{
    const void *rules = __real__Unwind_Find_FDE(address, bases);
    if (!rules && !dc_probe((uintptr_t)address, 1 + SIGNAL_RETURN_SIZE))
        dc_stack_walk_end();
    return rules;
}

struct walk {
    dc_frame_visitor *visit;
    void *context;
};

static _Unwind_Reason_Code pass_on(struct _Unwind_Context *context, void *argument)
{
    static const int saved_registers[] = {DC_CALLEE_SAVED_REGISTERS};
    const struct walk *walk = argument;
    int is_interrupted;
    struct dc_live_frame frame = {.pc = _Unwind_GetIPInfo(context, &is_interrupted),
                                  .stack_pointer = _Unwind_GetCFA(context)};
    if (!frame.pc)
        return _URC_END_OF_STACK;
    frame.is_interrupted = is_interrupted;
    frame.registers[DC_STACK_POINTER_REGISTER] = frame.stack_pointer;
    for (size_t i = 0; i < DC_COUNT(saved_registers); i++)
        frame.registers[saved_registers[i]] = _Unwind_GetGR(context, saved_registers[i]);
    return walk->visit(&frame, walk->context) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void dc_follow_frames(uintptr_t left_at, dc_frame_visitor *visit, void *context)
{
    struct walk walk = {visit, context};
    if (left_at)
        dc_backtrace_from(pass_on, &walk, left_at);
    else
        _Unwind_Backtrace(pass_on, &walk);
}

/* A plain walk runs no personality routine here. */
void dc_load_personalities(void)
{
}
