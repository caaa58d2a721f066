#include "wrappers/intercept/machine.h"
#include "runtime/base/signal-mask.h"
#include "runtime/process/foreign-threads.h"
#include "runtime/requests/requests.h"

#include <string.h>

#define NUMBER 7
#define STATUS 16

/* The kernel puts return code after the context, even where a restorer is given. */
#define RETURN_CODE_SIZE 16

_Noreturn void dc_resume(const dc_register *registers, struct dc_own_stack *stack);
long dc_leave_programs_stack(dc_register *registers);
void dc_serve_request_of(dc_register *registers);

void dc_machine_start(void)
{
}

long dc_leave_programs_stack(dc_register *registers)
{
    if (DC_UNLIKELY(dc_foreign_threads) && dc_call_if_foreign(registers))
        return (long)registers[DC_RESULT];
    return dc_on_own_stack(dc_catch_diverted, registers);
}

static long serve_request(void *saved, struct dc_own_stack *stack)
{
    (void)stack;
    const dc_register *registers = saved;
    return (long)dc_serve_stock_valgrind_request((const uintptr_t *)registers[4], registers[3],
                                                 registers[DC_PC], registers[DC_SP]);
}

void dc_serve_request_of(dc_register *registers)
{
    registers[3] = dc_on_own_stack(serve_request, registers);
}

dc_register *dc_machine_registers(ucontext_t *context)
{
    return (dc_register *)((char *)&context->uc_mcontext + offsetof(mcontext_t, arm_r0));
}

struct dc_syscall dc_machine_syscall(const dc_register *r)
{
    struct dc_syscall syscall = {.number = (long)r[NUMBER]};
    memcpy(syscall.registers, r, sizeof syscall.registers);
    return syscall;
}

void dc_machine_show_call(ucontext_t *context, const dc_register *registers, bool was_made)
{
    memcpy(dc_machine_registers(context), registers, DC_PC * sizeof *registers);
    size_t svc_size = registers[DC_PC] & 1 ? 2 : 4;
    context->uc_mcontext.arm_pc = dc_code_address(registers[DC_PC]) - (was_made ? 0 : svc_size);
}

struct dc_frame dc_machine_frame(siginfo_t *info, ucontext_t *context)
{
    return (struct dc_frame){(uintptr_t)info, (uintptr_t)(context + 1) + RETURN_CODE_SIZE, info,
                             context};
}

bool dc_machine_is_kernels_frame(uintptr_t address, siginfo_t *info, ucontext_t *context)
{
    (void)context;
    return address == (uintptr_t)info;
}

void dc_machine_frame_moved(ucontext_t *context, uintptr_t distance)
{
    (void)context;
    (void)distance;
}

bool dc_machine_enter_trap(const siginfo_t *info, ucontext_t *context)
{
    (void)info;
    (void)context;
    return true;
}

/* No handler may take the stack before sigreturn has read the frame, and put the mask back. */
void dc_machine_leave_trap(ucontext_t *context, struct dc_own_stack *stack)
{
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, &(uint64_t){UINT64_MAX}, &context->uc_sigmask,
               DC_MASK_SIZE);
    DC_SYSCALL(SYS_sigaltstack, NULL, &context->uc_stack);
    dc_own_stack_release(stack);
}

_Noreturn void dc_machine_resume_child(dc_register *registers, struct dc_own_stack *stack)
{
    registers[DC_PC] |= registers[STATUS] & DC_THUMB_STATE ? 1 : 0;
    dc_register *copy = (dc_register *)registers[DC_SP] - DC_REGISTERS;
    dc_resume(memcpy(copy, registers, DC_REGISTERS * sizeof *registers), stack);
}
