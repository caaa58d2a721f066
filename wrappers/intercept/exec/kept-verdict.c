/*
 * A process with errors executes a program that cannot be checked, and so cannot be told its exit
 * status. It runs that program in a child instead, and stays behind to give the status.
 */
#include "exec.h"

#include "runtime/base/private-fd.h"
#include "runtime/base/signal-mask.h"
#include "runtime/leaks/leaks.h"
#include "wrappers/intercept/signals/signals.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static const uint64_t all_signals = UINT64_MAX;

/* The other threads stay stopped, since exec would have ended them. */
static void stand_by(const struct dc_stopped_threads *others, void *context)
{
    (void)others;
    long child = *(const long *)context;
    dc_close_all_fds();
    DC_SYSCALL(SYS_rt_sigaction, SIGCHLD, &(struct dc_action){0}, NULL, DC_MASK_SIZE);
    while (DC_SYSCALL(SYS_wait4, child, NULL, WNOHANG) == 0) {
        siginfo_t info = {0};
        long number = DC_SYSCALL(SYS_rt_sigtimedwait, &all_signals, &info, NULL, DC_MASK_SIZE);
        /* The child has had those of the terminal already. */
        if (number > 0 && info.si_code <= 0)
            DC_SYSCALL(SYS_kill, child, number);
    }
    DC_SYSCALL(SYS_exit_group, dc_options.error_exitcode);
}

long dc_exec_and_keep_verdict(const struct dc_syscall *syscall, void *caller)
{
    int failures[2] = {0};
    if (DC_SYSCALL(SYS_pipe2, failures, O_CLOEXEC) != 0)
        return dc_perform_with_true_signals(syscall, caller);
    uint64_t mask = dc_change_true_mask(SIG_SETMASK, all_signals);
    uint64_t pending = dc_pending_signals();
    long result = 0, child = DC_SYSCALL(SYS_clone, SIGCHLD);
    if (child == 0) {
        DC_SYSCALL(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
        dc_set_true_mask(mask);
        result = dc_perform_with_true_signals(syscall, caller);
        DC_SYSCALL(SYS_write, failures[1], &result, sizeof result);
        DC_SYSCALL(SYS_exit_group, 0);
    }
    DC_SYSCALL(SYS_close, failures[1]);
    if (child > 0 && DC_SYSCALL(SYS_read, failures[0], &result, sizeof result) == 0) {
        dc_with_threads_stopped(stand_by, &child);
    }
    DC_SYSCALL(SYS_close, failures[0]);
    if (child > 0) {
        DC_SYSCALL(SYS_wait4, child);
        dc_discard_own_signal(SIGCHLD, pending);
    }
    dc_set_true_mask(mask);
    return child > 0 ? result : dc_perform_with_true_signals(syscall, caller);
}
