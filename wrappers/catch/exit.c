/* A thread or a process ends. */
#include "catch.h"
#include "environment.h"

#include "internal/lifecycle.h"

static long perform_exit(const struct dc_syscall *syscall, void *caller)
{
    if (dc_owns_memory())
        dc_environment_release();
    return dc_perform_thread_exit(syscall, caller);
}

static long perform_exit_group(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    if (dc_owns_memory())
        changed.registers[0] = dc_reports_finish((int)syscall->registers[0]);
    return dc_perform(&changed, caller);
}

DC_PERFORMS(SYS_exit, perform_exit);
DC_PERFORMS(SYS_exit_group, perform_exit_group);
