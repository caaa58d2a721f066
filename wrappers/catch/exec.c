/* A process becomes another program. */
#include "catch.h"
#include "environment.h"

static long perform_exec(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    long *environment = &changed.registers[syscall->number == SYS_execveat ? 3 : 2];
    *environment = (long)dc_environment_for_child((char *const *)*environment);

    long result = dc_perform_with_true_signals(&changed, caller);
    dc_environment_release();
    return result;
}

DC_PERFORMS(SYS_execve, perform_exec);
DC_PERFORMS(SYS_execveat, perform_exec);
