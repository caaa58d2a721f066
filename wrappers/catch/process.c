/* The start and the end of a process or thread, and exec. */
#include "catch.h"
#include "internal/stand-in.h"

#include "internal/lifecycle.h"

static long memory_owner;

bool dc_owns_memory(void)
{
    return !memory_owner || DC_SYSCALL(SYS_getpid) == memory_owner;
}

void dc_wrappers_start(void)
{
    memory_owner = DC_SYSCALL(SYS_getpid);
    /* At its first use the unwinder makes a syscall inside libc, which must not be trapped. */
    dc_stack_capture(0);
    dc_stand_ins_start();
    dc_handlers_start();
    dc_trap_start();
    dc_environment_start();
}

void dc_wrappers_after_fork(void)
{
    memory_owner = DC_SYSCALL(SYS_getpid);
    dc_sigsys_after_fork();
    dc_trap_arm_thread();
}

long dc_perform_exec(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    long *environment = &changed.registers[syscall->number == SYS_execveat ? 3 : 2];
    *environment = (long)dc_environment_for_child((char *const *)*environment);

    /* An ignored signal stays ignored across exec. */
    bool ignores_sigsys = dc_trap_source != DC_TRAP_NONE &&
                          (uintptr_t)dc_programs_sigsys.handler == (uintptr_t)SIG_IGN;
    if (ignores_sigsys)
        DC_SYSCALL(SYS_rt_sigaction, SIGSYS, &dc_programs_sigsys, NULL, DC_MASK_SIZE);
    long result = dc_perform_with_true_mask(&changed, caller);
    if (ignores_sigsys)
        dc_trap_install_handler();
    dc_environment_release();
    return result;
}

long dc_perform_exit(const struct dc_syscall *syscall, void *caller)
{
    if (dc_owns_memory()) {
        dc_alternate_stacks_release();
        dc_environment_release();
    }
    return dc_perform(syscall, caller);
}

long dc_perform_exit_group(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    if (dc_owns_memory())
        changed.registers[0] = dc_reports_finish((int)syscall->registers[0]);
    return dc_perform(&changed, caller);
}
