/* Calls by which the program gives up rights. Reports must go on, but with none of those rights. */
#include "rights-calls.h"

#include "runtime/errors/lifecycle.h"
#include "wrappers/intercept/intercept.h"

long dc_perform_rights_change(const struct dc_syscall *syscall, void *caller)
{
    long result = dc_perform(syscall, caller);
    if (result == 0)
        dc_reports_follow_rights();
    return result;
}

/* For a call after which the reporter might be impossible to start. */
static long perform_restriction(const struct dc_syscall *syscall, void *caller)
{
    dc_reports_prepare();
    return dc_perform_rights_change(syscall, caller);
}

/* Shells and make set the ids that they already have, and need no reporter for that. */
static long set_users(const struct dc_syscall *syscall, void *caller, size_t count)
{
    uint32_t now[3] = {0};
    DC_SYSCALL(DC_SYS_WITH_IDS(getresuid), &now[0], &now[1], &now[2]);
    bool changes = now[0] != now[1] || now[0] != now[2];
    for (size_t i = 0; i < count; i++) {
        uint32_t wanted = (uint32_t)syscall->registers[i];
        changes |= wanted != now[0] && wanted != UINT32_MAX;
    }
    return changes ? perform_restriction(syscall, caller) : dc_perform(syscall, caller);
}

long dc_perform_setuid(const struct dc_syscall *syscall, void *caller)
{
    return set_users(syscall, caller, 1);
}

long dc_perform_setreuid(const struct dc_syscall *syscall, void *caller)
{
    return set_users(syscall, caller, 2);
}

long dc_perform_setresuid(const struct dc_syscall *syscall, void *caller)
{
    return set_users(syscall, caller, 3);
}

DC_PERFORMS(SYS_capset, dc_perform_rights_change);
DC_PERFORMS(SYS_chroot, perform_restriction);
DC_PERFORMS(SYS_landlock_restrict_self, perform_restriction);
DC_PERFORMS(SYS_pivot_root, perform_restriction);
DC_PERFORMS(SYS_setgid, dc_perform_rights_change);
DC_PERFORMS(SYS_setgroups, dc_perform_rights_change);
DC_PERFORMS(SYS_setns, perform_restriction);
DC_PERFORMS(SYS_setregid, dc_perform_rights_change);
DC_PERFORMS(SYS_setresgid, dc_perform_rights_change);
DC_PERFORMS(SYS_setresuid, dc_perform_setresuid);
DC_PERFORMS(SYS_setreuid, dc_perform_setreuid);
DC_PERFORMS(SYS_setuid, dc_perform_setuid);
DC_PERFORMS(SYS_unshare, perform_restriction);
