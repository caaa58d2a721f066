/* The end of a process's reports: by exit, or by an exec that hands them on or leaves them. */
#include "contexts.h"
#include "errors.h"
#include "lifecycle.h"
#include "log.h"
#include "reporter-link.h"
#include "session.h"
#include "summary.h"
#include "unchecked-children.h"

#include "runtime/base/signal-mask.h"
#include "runtime/options/options.h"

#include <limits.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>

#define FINISHED (-1)

/* The thread that prints the summary, and then FINISHED. */
static atomic_int finisher;

void (*dc_report_what_is_left)(void);

void dc_finish_after_fork(void)
{
    finisher = 0;
}

void dc_reports_sum_up(void)
{
    uint64_t signal_mask = dc_session_enter();
    dc_reporter_finish();
    dc_session_leave(signal_mask);
    if (dc_leads_run() || dc_ledger->is_summed_up)
        dc_unchecked_children_mention();
    dc_sum_up();
}

/* Another thread that ends the process meanwhile waits here, or it would cut the summary short. */
static void finish_once(void)
{
    int self = (int)DC_SYSCALL(SYS_gettid), other = 0;
    if (!atomic_compare_exchange_strong(&finisher, &other, self)) {
        while (other != self && other != FINISHED && finisher == other)
            DC_SYSCALL(SYS_futex, &finisher, FUTEX_WAIT_PRIVATE, other);
        return;
    }
    dc_report_what_is_left();
    dc_reports_sum_up();
    finisher = FINISHED;
    DC_SYSCALL(SYS_futex, &finisher, FUTEX_WAKE_PRIVATE, INT_MAX);
}

bool dc_verdict_has_errors(void)
{
    return dc_error_count() || (dc_leads_run() && dc_ledger->tallies[DC_FATE_KEPT].errors);
}

int dc_reports_finish(int status)
{
    uint64_t signal_mask = dc_session_enter();
    bool is_ours = dc_session_is_ours();
    /* Signals stay blocked: a handler that exits or jumps would leave the summary unfinished. */
    dc_session_leave(signal_mask | (DC_BLOCKABLE_SIGNALS & ~dc_dropped_signals));
    if (is_ours)
        finish_once();
    dc_set_true_mask(signal_mask);
    bool has_failed = is_ours && dc_options.error_exitcode && dc_verdict_has_errors();
    return has_failed ? (int)dc_options.error_exitcode : status;
}

void dc_reports_hand_over(struct dc_handover *handover)
{
    uint64_t signal_mask = dc_session_enter();
    handover->options = dc_hash_text(dc_session_options());
    handover->seed_of_errors = dc_seed_of_errors();
    dc_log_hand_over(handover);
    dc_reporter_hand_over(handover);
    if (dc_session_is_ours())
        dc_contexts_hand_over(handover);
    dc_ledger_hand_over(handover);
    dc_session_leave(signal_mask);
}

static void finish_at_exit(int status, void *unused)
{
    (void)unused;
    /* This is exit's own flush, which closes nothing. Its writes belong before the summary. */
    fcloseall();
    int final_status = dc_reports_finish(status);
    /* glibc lets a handler call exit again: the remaining handlers still run. */
    if (final_status != status)
        exit(final_status);
}

/* A handler that is registered this late runs after every module's destructors. */
__attribute__((destructor)) static void hook_exit(void)
{
    on_exit(finish_at_exit, NULL);
}

static void finish_at_quick_exit(void)
{
    int status = dc_reports_finish(0);
    if (status != 0)
        DC_SYSCALL(SYS_exit_group, status);
}

void dc_finish_start(void)
{
    /* For where libc's own _exit goes unseen. The handler that comes first runs last. */
    (void)at_quick_exit(finish_at_quick_exit);
}
