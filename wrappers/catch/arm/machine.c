#include "../machine.h"

#define THUMB_STATE 0x20

_Noreturn void dc_resume(const unsigned long *registers);

bool dc_machine_enter(const siginfo_t *info, ucontext_t *context, struct dc_syscall *syscall)
{
    const mcontext_t *m = &context->uc_mcontext;
    *syscall = (struct dc_syscall){
        .number = info->si_syscall,
        .registers = {(long)m->arm_r0, (long)m->arm_r1, (long)m->arm_r2, (long)m->arm_r3,
                      (long)m->arm_r4, (long)m->arm_r5},
    };
    return true;
}

void dc_machine_leave(ucontext_t *context, long result)
{
    context->uc_mcontext.arm_r0 = result;
}

uintptr_t dc_machine_stack_pointer(const ucontext_t *context)
{
    return context->uc_mcontext.arm_sp;
}

uintptr_t dc_machine_frame_end(const ucontext_t *context)
{
    return (uintptr_t)(context + 1);
}

/* Runtimes with threads of their own leave ARM's TLS register alone. */
bool dc_machine_is_libc_thread(uintptr_t tls)
{
    return tls != 0;
}

void dc_machine_prepare_child(struct dc_resume_point *point, const ucontext_t *context,
                              uintptr_t stack_pointer)
{
    (void)stack_pointer; /* popping the point leaves it */
    const mcontext_t *m = &context->uc_mcontext;
    *point = (struct dc_resume_point){{0, m->arm_r1, m->arm_r2, m->arm_r3, m->arm_r4, m->arm_r5,
                                       m->arm_r6, m->arm_r7, m->arm_r8, m->arm_r9, m->arm_r10,
                                       m->arm_fp, m->arm_ip, m->arm_lr,
                                       m->arm_pc | (m->arm_cpsr & THUMB_STATE ? 1 : 0)}};
}

_Noreturn void dc_machine_resume_child(const struct dc_resume_point *point)
{
    dc_resume(point->registers);
}
