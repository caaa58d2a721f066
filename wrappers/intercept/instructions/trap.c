/* The SIGSYS that catches syscall instructions which are not diverted. */
#include "filter.h"

#include "runtime/base/signal-mask.h"
#include "runtime/options/options.h"
#include "wrappers/intercept/machine.h"
#include "wrappers/intercept/signals/signals.h"

#include <string.h>

/* Values of si_code, which libc's headers lack. */
#define FROM_SECCOMP 1
#define FROM_DISPATCH 2

struct trapped_call {
    ucontext_t *context;
    struct dc_own_stack *stack;
};

enum dc_trap_source dc_trap_source;

/* A leak search or a garbage collector finds the caller's pointers here, and nowhere else. */
static _Thread_local volatile dc_register registers_in_call[DC_REGISTERS];

bool dc_is_trap(const siginfo_t *info)
{
    if (info->si_code == FROM_DISPATCH)
        return !dc_thread.programs_dispatch;
    return info->si_code == FROM_SECCOMP && info->si_errno == DC_FILTER_TAG;
}

static void catch_in_moved_frame(void *argument)
{
    struct trapped_call call = *(struct trapped_call *)argument;
    dc_register *registers = dc_machine_registers(call.context);
    struct dc_syscall syscall = dc_machine_syscall(registers);
    memcpy((void *)registers_in_call, registers, sizeof registers_in_call);
    struct dc_caller caller = {call.stack, .registers = registers};
    call.stack->caller = &caller;
    dc_set_true_mask(dc_mask_in(call.context));
    registers[DC_RESULT] = dc_catch_instruction(&syscall, &caller);
    call.stack->caller = NULL;
    memset((void *)registers_in_call, 0, sizeof registers_in_call);
    dc_machine_leave_trap(call.context, call.stack);
}

/* The frame moves off the stack for signals, which the next signal needs. */
void dc_catch_trapped(siginfo_t *info, ucontext_t *context)
{
    if (!dc_machine_enter_trap(info, context))
        return;
    struct dc_own_stack *stack = dc_own_stack_take();
    stack->left_at = dc_machine_registers(context)[DC_SP];
    struct dc_frame frame = dc_machine_frame(info, context);
    frame = dc_frame_move(frame, dc_frame_start_below(frame, (uintptr_t)stack));
    dc_enter_frame(&(struct trapped_call){frame.context, stack}, catch_in_moved_frame, frame.start);
}

static bool wants_dispatch(bool is_traced)
{
    return dc_options.trap_syscalls == DC_YES ||
           (dc_options.trap_syscalls == DC_AUTO && !is_traced);
}

bool dc_trap_is_likely(bool is_traced)
{
    return wants_dispatch(is_traced) && dc_dispatch_disarm();
}

static void take_sigsys(enum dc_trap_source source)
{
    dc_trap_source = source;
    dc_sigsys_start();
}

static const char *set_trap(bool is_traced)
{
    if (dc_options.trap_syscalls == DC_NO)
        return NULL;
    if (dc_trap_is_likely(is_traced)) {
        take_sigsys(DC_TRAP_DISPATCH);
        dc_trap_arm_thread();
        return NULL;
    }
    if (dc_options.trap_syscalls == DC_AUTO && is_traced)
        return "a debugger would stop at each one (--trap-syscalls=yes overrides this)";
    const char *obstacle = dc_filter_obstacle();
    if (obstacle)
        return obstacle;
    if (dc_options.trap_syscalls == DC_AUTO)
        return "this kernel can only trap with a seccomp filter (--trap-syscalls=yes sets one)";
    take_sigsys(DC_TRAP_FILTER);
    return dc_filter_install() ? NULL : "the kernel refused the seccomp filter";
}

const char *dc_trap_start(bool is_traced)
{
    const char *obstacle = set_trap(is_traced);
    if (dc_trap_source == DC_TRAP_NONE && dc_filter_may_be_inherited())
        take_sigsys(DC_TRAP_INHERITED);
    return obstacle;
}
