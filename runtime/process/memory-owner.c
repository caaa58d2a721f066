#include "memory-owner.h"

#include "runtime/base/base.h"

static long owner;

void dc_claim_memory(void)
{
    owner = DC_SYSCALL(SYS_getpid);
}

bool dc_owns_memory(void)
{
    return !owner || DC_SYSCALL(SYS_getpid) == owner;
}
