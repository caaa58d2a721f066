/* Repeats a call with the quick build of its wrapper, which must agree with the ordinary one. */
#include "backend.h"
#include "wrappers/engine/quick-call.h"

#include <string.h>

bool dc_is_addressable(uintptr_t address, size_t size)
{
    return dc_backend_satisfies(address, size, DC_NEED_ADDRESSABLE);
}

bool dc_is_surely_defined(uintptr_t address, size_t size)
{
    return dc_backend_satisfies(address, size, DC_NEED_DEFINED);
}

bool dc_bytes_are_set(uintptr_t address, size_t size, uintptr_t site)
{
    (void)site;
    return dc_is_surely_defined(address, size);
}

bool dc_field_is_set(uintptr_t address, size_t size, uintptr_t site)
{
    return dc_bytes_are_set(address, size, site);
}

bool run_quickly(const struct dc_syscall *syscall, dc_syscall_performer *perform)
{
    struct dc_call call;
    const struct dc_route *route = dc_check_quickly(&call, syscall, true);
    if (route)
        dc_finish_quickly(&call, route, perform(syscall, NULL));
    return route;
}

const char *quick_difference(const struct run *ordinary)
{
    if (*ordinary->reports)
        return "it let an error pass";
    if (strcmp(run.notes, ordinary->notes) != 0)
        return "it noted other objects";
    if (run.mark_count != ordinary->mark_count ||
        memcmp(run.marks, ordinary->marks, run.mark_count * sizeof *run.marks) != 0)
        return "it marked other bytes";
    return NULL;
}
