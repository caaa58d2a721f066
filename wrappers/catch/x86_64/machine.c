#include "../machine.h"

#include <linux/audit.h>

#define INTO_INSTRUCTION 1
#define FXSAVE_SIZE 512
#define PROTECTION_KEYS ((uint64_t)1 << 9)

_Noreturn void dc_resume(const greg_t *registers, const void *extended_state, uint64_t features);
long dc_i386_call(const greg_t *registers);

/* The kernel describes the XSAVE area in the last bytes of the FXSAVE area; NULL without one. */
static const struct _fpx_sw_bytes *extended_layout(const ucontext_t *context)
{
    const char *state = (const char *)context->uc_mcontext.fpregs;
    const struct _fpx_sw_bytes *layout = (const void *)(state + FXSAVE_SIZE - sizeof *layout);
    return layout->magic1 == FP_XSTATE_MAGIC1 ? layout : NULL;
}

/* A handler starts with default protection keys, but the call needs the program's. */
static void restore_protection_keys(const ucontext_t *context)
{
    const struct _fpx_sw_bytes *layout = extended_layout(context);
    if (layout && layout->xstate_bv & PROTECTION_KEYS)
        __asm__ volatile("xrstor64 (%0)" ::"r"(context->uc_mcontext.fpregs), "a"(PROTECTION_KEYS),
                         "d"(0)
                         : "memory");
}

bool dc_machine_enter(const siginfo_t *info, ucontext_t *context, struct dc_syscall *syscall)
{
    greg_t *r = context->uc_mcontext.gregs;
    restore_protection_keys(context);
    if (DC_UNLIKELY(info->si_arch != AUDIT_ARCH_X86_64)) {
        r[REG_RAX] = dc_i386_call(r);
        return false;
    }
    if (DC_UNLIKELY(info->si_syscall == SYS_rt_sigreturn)) {
        r[REG_RIP] = (greg_t)dc_signal_return;
        return false;
    }
    /* The next instruction may be another function's, or nobody's, and would mislead unwinders. */
    r[REG_RIP] -= INTO_INSTRUCTION;
    *syscall = (struct dc_syscall){
        .number = info->si_syscall,
        .registers = {r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]},
    };
    return true;
}

/*
 * A syscall clobbers rcx, so a jump through it can stand in for sigreturn, which would cost as
 * much as the rest of the trap. Only sigreturn can arm a self-disarming stack as it leaves it.
 */
void dc_machine_leave(ucontext_t *context, long result)
{
    context->uc_mcontext.gregs[REG_RAX] = result;
    context->uc_mcontext.gregs[REG_RIP] += INTO_INSTRUCTION;
    const struct _fpx_sw_bytes *layout = extended_layout(context);
    if (layout && !(context->uc_stack.ss_flags & DC_SS_AUTODISARM))
        dc_resume(context->uc_mcontext.gregs, context->uc_mcontext.fpregs,
                  layout->xstate_bv & ~PROTECTION_KEYS);
}

uintptr_t dc_machine_stack_pointer(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RSP];
}

uintptr_t dc_machine_frame_end(const ucontext_t *context)
{
    const struct _fpx_sw_bytes *layout = extended_layout(context);
    return (uintptr_t)context->uc_mcontext.fpregs + (layout ? layout->extended_size : FXSAVE_SIZE);
}

bool dc_machine_is_libc_thread(uintptr_t tls)
{
    uintptr_t self = 0;
    return dc_read_safely(&self, tls, sizeof self) && self == tls;
}

void dc_machine_prepare_child(struct dc_resume_point *point, const ucontext_t *context,
                              uintptr_t stack_pointer)
{
    for (size_t i = 0; i < NGREG; i++)
        point->registers[i] = context->uc_mcontext.gregs[i];
    point->registers[REG_RAX] = 0;
    point->registers[REG_RIP] += INTO_INSTRUCTION;
    point->registers[REG_RSP] = (greg_t)stack_pointer;
    /* The child inherits the rounding mode and exception masks from the live registers. */
    const struct _libc_fpstate *state = context->uc_mcontext.fpregs;
    __asm__ volatile("ldmxcsr %0; fldcw %1" ::"m"(state->mxcsr), "m"(state->cwd));
}

_Noreturn void dc_machine_resume_child(const struct dc_resume_point *point)
{
    dc_resume(point->registers, NULL, 0);
}
