/* The start and end of a process's reports. */
#include "session.h"

#include "contexts.h"
#include "internal/lifecycle.h"
#include "internal/options.h"
#include "internal/report.h"
#include "log.h"
#include "reporter-link.h"
#include "summary.h"

#include <limits.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FINISHED (-1)

static struct dc_lock lock;
static long owner;
static bool options_are_loaded;
static bool is_program_running;
static bool is_forked_child;
static atomic_int finisher; /* the thread that prints the summary, and then FINISHED */
static _Thread_local bool is_entered;
static char given_options[DC_MAX_OPTIONS_LENGTH];

static void read_options(void)
{
    static char words[DC_MAX_OPTIONS_LENGTH];
    char error_buffer[512];
    struct dc_text error = DC_TEXT(error_buffer);
    struct dc_text given = DC_TEXT(given_options);
    struct dc_text copy = DC_TEXT(words);
    const char *variable = secure_getenv(DC_OPTIONS_VARIABLE);
    dc_text_add(&given, variable ? variable : "");
    dc_text_add(&copy, given.data);
    dc_text_add(&error, "in " DC_OPTIONS_VARIABLE ": ");
    if (given.overflowed)
        dc_fatal(DC_OPTIONS_VARIABLE " is too long");
    if (!dc_options_apply_all(words, &error) || !dc_options_complete(&error))
        dc_fatal(error.data);
}

static void start(void)
{
    static char directory[PATH_MAX];
    owner = DC_SYSCALL(SYS_getpid);
    /* Code in .preinit_array runs before libc has set this. */
    options_are_loaded = environ != NULL;
    read_options();
    if (!dc_options.base_directory && DC_SYSCALL(SYS_getcwd, directory, sizeof directory) > 0 &&
        options_are_loaded)
        dc_options.base_directory = directory;
    dc_log_open();
}

uint64_t dc_session_enter(void)
{
    uint64_t signal_mask = dc_lock_without_signals(&lock);
    is_entered = true;
    if (!options_are_loaded)
        start();
    return signal_mask;
}

void dc_session_leave(uint64_t signal_mask)
{
    is_entered = false;
    dc_unlock_with_signals(&lock, signal_mask);
}

bool dc_session_is_entered(void)
{
    return is_entered;
}

bool dc_session_is_ours(void)
{
    return DC_SYSCALL(SYS_getpid) == owner;
}

bool dc_session_is_silent(void)
{
    return dc_options.child_silent_after_fork && (is_forked_child || !dc_session_is_ours());
}

bool dc_is_first_process(void)
{
    return !is_forked_child && dc_session_is_ours() &&
           (!dc_options.launched_pid || (long)dc_options.launched_pid == owner);
}

void dc_session_reject(const char *mistake)
{
    if (!is_program_running && dc_is_first_process())
        dc_fatal(mistake);
    dc_log_print(mistake);
}

const char *dc_session_options(void)
{
    return given_options;
}

void dc_reports_start(void)
{
    uint64_t signal_mask = dc_session_enter();
    /* The reporter reads and creates these files, and a mistake in one must show at once. */
    if (dc_options.suppressions.count || dc_options.baseline || dc_options.save_baseline ||
        dc_options.xml)
        dc_reporter_connect();
    is_program_running = true;
    dc_session_leave(signal_mask);
}

void dc_reports_prepare(void)
{
    uint64_t signal_mask = dc_session_enter();
    if (dc_session_is_ours())
        dc_reporter_prepare();
    dc_session_leave(signal_mask);
}

void dc_reports_after_fork(void)
{
    lock = (struct dc_lock){0};
    owner = DC_SYSCALL(SYS_getpid);
    is_forked_child = true;
    finisher = 0;
    dc_contexts_forget();
    dc_reporter_after_fork();
    bool has_own_log = dc_options.log_file && strstr(dc_options.log_file, "%p");
    if (has_own_log && !dc_options.child_silent_after_fork)
        dc_log_open();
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
    uint64_t signal_mask = dc_session_enter();
    dc_reporter_finish();
    dc_session_leave(signal_mask);
    if (!dc_options.quiet)
        dc_summary_print();
    finisher = FINISHED;
    DC_SYSCALL(SYS_futex, &finisher, FUTEX_WAKE_PRIVATE, INT_MAX);
}

int dc_reports_finish(int status)
{
    uint64_t signal_mask = dc_session_enter();
    bool is_ours = dc_session_is_ours();
    /* Signals stay blocked: a handler that exits or jumps would leave the summary unfinished. */
    dc_session_leave(~((uint64_t)1 << (SIGSYS - 1)));
    if (is_ours)
        finish_once();
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, &signal_mask, NULL, sizeof signal_mask);
    bool has_failed = is_ours && dc_options.error_exitcode && dc_error_count();
    return has_failed ? (int)dc_options.error_exitcode : status;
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
