/* The start of a process. */
#include "catch.h"
#include "environment.h"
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
