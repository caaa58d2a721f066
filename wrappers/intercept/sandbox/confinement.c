/* What the program has imposed on itself and its descendants. */
#include "runtime/errors/errors.h"
#include "runtime/options/options.h"
#include "runtime/process/memory-owner.h"
#include "wrappers/intercept/exec/exec.h"
#include "wrappers/intercept/start.h"

/* A vfork child has its parent's thread-local storage to itself. */
static _Thread_local struct {
    long process;
    struct dc_confinement confinement;
} borrowed;

struct dc_confinement *dc_confinement(void)
{
    if (dc_owns_memory())
        return &dc_inherited.confinement;
    long process = DC_SYSCALL(SYS_getpid);
    if (borrowed.process != process)
        borrowed.confinement = dc_inherited.confinement;
    borrowed.process = process;
    return &borrowed.confinement;
}

void dc_confinement_start(void)
{
    /* Only a checked build gets here under such a filter, as it cannot run without the runtime. */
    if (!dc_inherited.confinement.filter_prevents_checks)
        return;
    dc_options.trap_syscalls = DC_NO;
    dc_caution("Syscalls inside libc are not checked: the inherited seccomp filter forbids calls "
               "that defcheck needs");
}
