/*
 * Process 1 cannot disown the child that holds its reporters. That child has no exit signal, so
 * only a wait with __WALL or __WCLONE sees it; and those flags are idle without another like it.
 */
#include "children.h"

#include "intercept.h"

#include "runtime/errors/lifecycle.h"

#include <errno.h>
#include <sched.h>
#include <sys/wait.h>

#define MAX_CLONE_CHILDREN 256

/* The program's own children that end with no signal, or with another than SIGCHLD. */
static atomic_long clone_children[MAX_CLONE_CHILDREN];

void dc_before_clone(uint64_t flags)
{
    /* The child asks this process's reporter for its own, as it could not hide or find one. */
    if (flags & (CLONE_NEWPID | CLONE_NEWUSER | CLONE_NEWNS))
        dc_reports_prepare();
}

static bool is_clone_child(long child)
{
    siginfo_t ignored;
    return child && DC_SYSCALL(SYS_waitid, P_PID, child, &ignored,
                               WEXITED | WNOHANG | WNOWAIT | __WCLONE) == 0;
}

void dc_after_clone(uint64_t flags, int exit_signal, long child)
{
    if (flags & CLONE_THREAD || exit_signal == SIGCHLD || DC_SYSCALL(SYS_getpid) != 1)
        return;
    for (size_t i = 0; i < MAX_CLONE_CHILDREN; i++) {
        long known = clone_children[i];
        if (!is_clone_child(known) &&
            atomic_compare_exchange_strong(&clone_children[i], &known, child))
            return;
    }
}

static bool has_clone_children(void)
{
    for (size_t i = 0; i < MAX_CLONE_CHILDREN; i++)
        if (is_clone_child(clone_children[i]))
            return true;
    return false;
}

static long perform_wait(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    bool is_waitid = syscall->number == SYS_waitid;
    long *options = &changed.registers[is_waitid ? 3 : 2];
    bool is_for_any = (int)syscall->registers[0] == (is_waitid ? P_ALL : -1);
    if (!dc_reporter_keeper() || !is_for_any || !(*options & (__WALL | __WCLONE)) ||
        has_clone_children())
        return dc_perform(syscall, caller);
    if (!(*options & __WALL))
        return -ECHILD;
    *options &= ~(long)(__WALL | __WCLONE);
    return dc_perform(&changed, caller);
}

DC_PERFORMS(SYS_wait4, perform_wait);
DC_PERFORMS(SYS_waitid, perform_wait);
