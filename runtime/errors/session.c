/* The start of a process's reports, and the lock over them. */
#include "session.h"

#include "contexts.h"
#include "errors.h"
#include "ledger.h"
#include "lifecycle.h"
#include "log.h"
#include "reporter-link.h"
#include "reporter-rights.h"
#include "spawn.h"
#include "unchecked-children.h"

#include "runtime/base/fatal.h"
#include "runtime/modules/modules.h"
#include "runtime/options/options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct dc_lock lock;
static _Thread_local unsigned times_entered;
static long owner;
static bool options_are_loaded;
static bool is_program_running;
static bool is_forked_child;
static char given_options[DC_MAX_OPTIONS_LENGTH];

static void apply_variable(struct dc_text *given, const char *name, const char *value)
{
    static char words[DC_MAX_OPTIONS_LENGTH];
    char error_buffer[512];
    struct dc_text error = DC_TEXT(error_buffer);
    size_t start = given->length;
    dc_text_format(given, "%s ", value);
    dc_text_format(&error, "in %s: ", name);
    if (given->overflowed) {
        dc_text_add(&error, "it is too long");
        dc_fatal(error.data);
    }
    memcpy(words + start, given->data + start, given->length - start);
    words[given->length - 1] = '\0';
    if (!dc_options_apply_all(words + start, &error))
        dc_fatal(error.data);
}

static void read_options(void)
{
    char error_buffer[512];
    struct dc_text error = DC_TEXT(error_buffer);
    struct dc_text given = DC_TEXT(given_options);
    const char *runs = secure_getenv(DC_RUN_VARIABLE), *users = secure_getenv(DC_OPTIONS_VARIABLE);
    if (runs)
        apply_variable(&given, DC_RUN_VARIABLE, runs);
    /* The launcher's words include the variable as it was then. One that was set since wins. */
    if (users && dc_options_hash(users) != dc_options.users_options)
        apply_variable(&given, DC_OPTIONS_VARIABLE, users);
    dc_text_add(&error, "in " DC_OPTIONS_VARIABLE ": ");
    if (!dc_options_complete(&error))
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
    dc_log_take_over();
    if (options_are_loaded)
        dc_reporter_take_over(dc_inherited.options == dc_hash_text(given_options));
    if (options_are_loaded || !dc_inherited.log_fd)
        dc_log_open();
    dc_ledger_start();
}

uint64_t dc_session_enter(void)
{
    if (times_entered) {
        times_entered++;
        return 0;
    }
    uint64_t signal_mask = dc_lock_without_signals(&lock);
    times_entered = 1;
    if (!options_are_loaded)
        start();
    return signal_mask;
}

void dc_session_leave(uint64_t signal_mask)
{
    if (--times_entered == 0)
        dc_unlock_with_signals(&lock, signal_mask);
}

bool dc_session_is_entered(void)
{
    return times_entered;
}

bool dc_session_is_ours(void)
{
    return DC_SYSCALL(SYS_getpid) == owner;
}

bool dc_is_forked_child(void)
{
    return is_forked_child || !dc_session_is_ours();
}

bool dc_session_is_silent(void)
{
    return dc_options.child_silent_after_fork && dc_is_forked_child();
}

bool dc_is_first_process(void)
{
    return !dc_is_forked_child() &&
           (!dc_options.launched_pid || (long)dc_options.launched_pid == owner);
}

void dc_reject_file(const char *mistake)
{
    if (!is_program_running && dc_is_first_process() && !dc_inherited.options)
        dc_fatal(mistake);
    dc_caution("%s", mistake);
}

const char *dc_session_options(void)
{
    return given_options;
}

void dc_reports_start(char *const *arguments)
{
    uint64_t signal_mask = dc_session_enter();
    /* The reporter reads and creates these files, and a mistake in one must show at once. */
    if (dc_options.suppressions.count || dc_options.baseline || dc_options.save_baseline ||
        dc_options.xml || (dc_options.results_dir && dc_leads_run()))
        dc_reporter_connect();
    /* Were a child to start the first reporter, this process would inherit it. */
    if (dc_adopts_orphans())
        dc_reporter_prepare();
    dc_unchecked_children_start(arguments);
    dc_finish_start();
    dc_session_leave(signal_mask);
}

void dc_reports_program_starts(void)
{
    is_program_running = true;
}

void dc_reports_prepare(void)
{
    uint64_t signal_mask = dc_session_enter();
    if (dc_session_is_ours()) {
        dc_reporter_prepare();
        dc_modules_remember_all();
    }
    dc_session_leave(signal_mask);
}

void dc_reports_follow_rights(void)
{
    uint64_t signal_mask = dc_session_enter();
    dc_reporter_share_rights();
    dc_session_leave(signal_mask);
}

void dc_reports_exclude(void (*work)(int), int argument)
{
    uint64_t signal_mask = dc_session_enter();
    work(argument);
    dc_session_leave(signal_mask);
}

void dc_reports_after_fork(void)
{
    /* This may run twice. The child of a process 1 can be process 1 too. */
    if (dc_session_is_ours() && owner != 1)
        return;
    lock = (struct dc_lock){0};
    owner = DC_SYSCALL(SYS_getpid);
    is_forked_child = true;
    dc_finish_after_fork();
    dc_contexts_forget();
    dc_ledger_after_fork();
    dc_reporter_after_fork();
    bool has_own_log = dc_options.log_file && strstr(dc_options.log_file, "%p");
    if (has_own_log && !dc_options.child_silent_after_fork) {
        uint64_t signal_mask = dc_session_enter();
        dc_log_open();
        dc_session_leave(signal_mask);
    }
}
