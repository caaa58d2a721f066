/* Syscall user dispatch, which is set thread by thread and cleared by fork and exec. */
#include "runtime/process/memory-owner.h"
#include "wrappers/intercept/signals/signals.h"

#include <linux/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

/* The kernel reads the selector at each syscall. The mark tells a tracer that it is there. */
static struct dispatch_switch {
    const void *mark;
    volatile char selector;
} dispatch_switch = {&dispatch_switch, SYSCALL_DISPATCH_FILTER_BLOCK};

bool dc_dispatch_disarm(void)
{
    return DC_SYSCALL(SYS_prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF) == 0;
}

void dc_trap_arm_thread(void)
{
    if (dc_trap_source == DC_TRAP_DISPATCH && !dc_thread.trap_is_paused)
        DC_SYSCALL(SYS_prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, dc_exempt_start,
                   dc_exempt_end - dc_exempt_start, &dispatch_switch.selector);
}

bool dc_dispatch_is_armed(void)
{
    return dispatch_switch.selector == SYSCALL_DISPATCH_FILTER_BLOCK && !dc_thread.trap_is_paused &&
           !dc_thread.programs_dispatch;
}

/* A thread has one dispatch setting: the program's, for as long as it wants one, or ours. */
long dc_perform_set_dispatch(const struct dc_syscall *syscall, void *caller)
{
    long result = dc_perform(syscall, caller);
    if (result == 0) {
        dc_thread.programs_dispatch = syscall->registers[1] != PR_SYS_DISPATCH_OFF;
        if (!dc_thread.programs_dispatch)
            dc_trap_arm_thread();
    }
    return result;
}

/* Turns the trap off in another process, if that is a fork of this one. */
static void switch_off_in(long pid)
{
    struct dispatch_switch theirs = {0};
    struct iovec local = {&theirs, sizeof theirs};
    struct iovec remote = {&dispatch_switch, sizeof theirs};
    if (DC_SYSCALL(SYS_process_vm_readv, pid, &local, 1, &remote, 1) != sizeof theirs ||
        theirs.mark != &dispatch_switch || theirs.selector != SYSCALL_DISPATCH_FILTER_BLOCK)
        return;
    theirs.selector = SYSCALL_DISPATCH_FILTER_ALLOW;
    DC_SYSCALL(SYS_process_vm_writev, pid, &local, 1, &remote, 1);
}

/* A tracer would see a stop for each trap, and two for a fatal signal. */
static long perform_ptrace(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    bool has_dispatch = dc_trap_source == DC_TRAP_DISPATCH;
    if (has_dispatch && (r[0] == PTRACE_ATTACH || r[0] == PTRACE_SEIZE))
        switch_off_in(r[1]);
    long result = dc_perform(syscall, caller);
    if (r[0] != PTRACE_TRACEME || result != 0)
        return result;
    if (has_dispatch && !dc_thread.programs_dispatch)
        dc_dispatch_disarm();
    if (dc_owns_memory())
        dc_actions_start(DC_WRAP_HANDLERS);
    return 0;
}

DC_PERFORMS(SYS_ptrace, perform_ptrace);
