#include "wrappers/intercept/machine.h"
#include "hot-calls.h"
#include "patch/sizes.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/lifecycle.h"
#include "runtime/process/foreign-threads.h"
#include "runtime/process/proc.h"
#include "wrappers/intercept/signals/signals.h"

#include <asm/prctl.h>
#include <linux/audit.h>
#include <string.h>

#define MITIGATION_FILE "/sys/devices/system/cpu/vulnerabilities/spec_rstack_overflow"
#define INTO_INSTRUCTION 1
#define FXSAVE_SIZE 512
#define PROTECTION_KEYS ((uint64_t)1 << 9)

_Noreturn void dc_resume(const greg_t *registers, const void *extended_state, uint64_t features,
                         struct dc_own_stack *stack);
long dc_i386_call(const greg_t *registers);

/*
 * With AMD's Safe RET, the first return after a syscall is predicted to go into the kernel, and
 * costs a fifth of a short call. Some calls that never return give the predictor cheaper mistakes.
 */
__attribute__((visibility("hidden"))) bool dc_kernel_spoils_returns;

void dc_machine_start(void)
{
    char text[64] = "";
    __builtin_cpu_init();
    if (__builtin_cpu_is("amd") && dc_read_start_of(MITIGATION_FILE, text, sizeof text) == 0)
        dc_kernel_spoils_returns = strcasestr(text, ": safe RET") != NULL;
}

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

dc_register *dc_machine_registers(ucontext_t *context)
{
    return context->uc_mcontext.gregs;
}

struct dc_syscall dc_machine_syscall(const dc_register *r)
{
    return (struct dc_syscall){
        .number = (int)r[REG_RAX],
        .registers = {r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]},
    };
}

void dc_machine_show_call(ucontext_t *context, const dc_register *registers, bool was_made)
{
    for (size_t i = 0; i <= REG_RIP; i++)
        context->uc_mcontext.gregs[i] = registers[i];
    bool was_trapped = registers[REG_RCX] == registers[REG_RIP] + INTO_INSTRUCTION;
    context->uc_mcontext.gregs[REG_RIP] =
        (greg_t)registers[was_trapped ? REG_RCX : REG_RIP] - (was_made ? 0 : SYSCALL_SIZE);
}

struct dc_frame dc_machine_frame(siginfo_t *info, ucontext_t *context)
{
    const struct _fpx_sw_bytes *layout = extended_layout(context);
    uintptr_t end =
        (uintptr_t)context->uc_mcontext.fpregs + (layout ? layout->extended_size : FXSAVE_SIZE);
    return (struct dc_frame){(uintptr_t)context - sizeof(void *), end, info, context};
}

bool dc_machine_is_kernels_frame(uintptr_t address, siginfo_t *info, ucontext_t *context)
{
    (void)info;
    return address == (uintptr_t)context;
}

void dc_machine_frame_moved(ucontext_t *context, uintptr_t distance)
{
    context->uc_mcontext.fpregs = (void *)((uintptr_t)context->uc_mcontext.fpregs + distance);
}

/* The runtime's thread-local variables are about to vanish, as in Go programs built without cgo. */
static void stop_watching(void)
{
    dc_dispatch_disarm();
    dc_trap_source = DC_TRAP_NONE;
    dc_has_unwatched_thread = true;
    dc_foreign_threads++;
    dc_actions_start(DC_WRAP_NOTHING);
    dc_caution("Nothing more is checked: the program replaces libc's thread-local storage");
    dc_reports_finish(0);
}

bool dc_machine_enter_trap(const siginfo_t *info, ucontext_t *context)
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
    if (DC_UNLIKELY(info->si_syscall == SYS_arch_prctl) && r[REG_RDI] == ARCH_SET_FS &&
        dc_trap_source == DC_TRAP_DISPATCH && !dc_is_libcs_storage(r[REG_RSI])) {
        stop_watching();
        r[REG_RIP] -= SYSCALL_SIZE;
        return false;
    }
    dc_count_trap(r[REG_RIP]);
    /* A handler starts with the default rounding mode, but a child inherits the program's. */
    const struct _libc_fpstate *state = context->uc_mcontext.fpregs;
    __asm__ volatile("ldmxcsr %0; fldcw %1" ::"m"(state->mxcsr), "m"(state->cwd));
    /* The next instruction may be another function's, or nobody's, and would mislead unwinders. */
    r[REG_RCX] = r[REG_RIP];
    r[REG_RIP] -= INTO_INSTRUCTION;
    return true;
}

/* A jump stands in for sigreturn, which would cost as much as the rest of the trap. */
void dc_machine_leave_trap(ucontext_t *context, struct dc_own_stack *stack)
{
    const struct _fpx_sw_bytes *layout = extended_layout(context);
    if (!layout)
        __asm__ volatile("fxrstor64 %0" ::"m"(*context->uc_mcontext.fpregs));
    dc_resume(context->uc_mcontext.gregs, layout ? context->uc_mcontext.fpregs : NULL,
              layout ? layout->xstate_bv & ~PROTECTION_KEYS : 0, stack);
}

_Noreturn void dc_machine_resume_child(dc_register *registers, struct dc_own_stack *stack)
{
    dc_resume(registers, NULL, 0, stack);
}
