/* A process becomes another program. The checks go on there, unless it is a child's. */
#include "exec.h"

#include "environment.h"

#include "runtime/errors/errors.h"
#include "runtime/errors/ledger.h"
#include "runtime/errors/lifecycle.h"
#include "runtime/options/options.h"
#include "runtime/process/memory-owner.h"
#include "runtime/process/program-file.h"
#include "runtime/process/ptracer.h"
#include "runtime/shadow/addressable.h"
#include "wrappers/intercept/descriptors/descriptors.h"
#include "wrappers/intercept/memory/stack-room.h"
#include "wrappers/intercept/start.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

struct exec {
    struct dc_syscall syscall;
    void *caller;
    const char *path;
    uintptr_t arguments;
    long *environment; /* the register */
    struct dc_given_environment given;
    struct dc_program program;
};

static bool has_errors(void)
{
    return dc_owns_memory() && dc_verdict_has_errors();
}

/* A child that has had errors stays checked, or its exit status would forget them. */
static bool wants_checks(void)
{
    return dc_options.trace_children || !dc_is_forked_child() || has_errors();
}

static bool has_skipped_argument(const struct exec *exec)
{
    char text[PATH_MAX];
    uintptr_t argument = 0;
    /* The first is the program's name. */
    for (uintptr_t slot = exec->arguments;
         dc_read_safely(&argument, slot, sizeof argument) && argument; slot += sizeof argument) {
        size_t length = 0;
        while (length < sizeof text - 1 && dc_read_safely(&text[length], argument + length, 1) &&
               text[length])
            length++;
        text[length] = '\0';
        if (slot != exec->arguments &&
            dc_options_match_any(dc_options.trace_children_skip_by_arg, text))
            return true;
    }
    return false;
}

static bool is_skipped(const struct exec *exec)
{
    return dc_options.trace_children && exec->program.kind != DC_PROGRAM_CHECKED &&
           (dc_options_match_any(dc_options.trace_children_skip, exec->path) ||
            (dc_options.trace_children_skip_by_arg && has_skipped_argument(exec)));
}

static bool can_reach_runtime(void)
{
    /* This asks with the real ids and without capabilities, which is what exec will leave. */
    long result = DC_SYSCALL(SYS_access, dc_runtime_path, R_OK);
    return result != -EACCES && result != -ENOENT && result != -ENOTDIR;
}

static const char *find_obstacle(const struct exec *exec)
{
    if (exec->program.kind == DC_PROGRAM_UNCHECKABLE)
        return exec->program.obstacle;
    if (exec->program.kind == DC_PROGRAM_CHECKED)
        return NULL;
    if (dc_confinement()->filter_prevents_checks)
        return "the seccomp filter that it inherits forbids calls that defcheck needs";
    long user = DC_SYSCALL(SYS_getuid), effective_user = DC_SYSCALL(SYS_geteuid);
    long group = DC_SYSCALL(SYS_getgid), effective_group = DC_SYSCALL(SYS_getegid);
    if ((user != effective_user && !dc_failed(user) && !dc_failed(effective_user)) ||
        (group != effective_group && !dc_failed(group) && !dc_failed(effective_group)))
        return "its real and effective ids differ, so the dynamic linker would not preload "
               "defcheck";
    if (!can_reach_runtime())
        return "its user cannot read " DC_RUNTIME_NAME ", or its root does not hold it";
    return NULL;
}

static void keep_across_exec(const struct dc_handover *handover, bool keeps)
{
    int fds[] = {handover->log_fd, handover->reporter_fd, handover->ledger_fd};
    for (size_t i = 0; i < DC_COUNT(fds); i++)
        if (fds[i])
            DC_SYSCALL(SYS_fcntl, fds[i], F_SETFD, keeps ? 0 : FD_CLOEXEC);
}

static long exec_checked(struct exec *exec)
{
    struct dc_handover handover = {.confinement = *dc_confinement(),
                                   .pid = (int)DC_SYSCALL(SYS_getpid),
                                   .ptracer = dc_owns_memory() ? dc_programs_ptracer : 0};
    dc_reports_hand_over(&handover);
    /* A checked build that a child executes has its own standard error, as it would further down.
     */
    bool has_own_log =
        !wants_checks() && !dc_options.log_file && dc_options.log_fd == STDERR_FILENO;
    if (has_own_log || dc_environment_starts_run(&exec->given) ||
        !dc_is_private_fd(handover.log_fd))
        handover.log_fd = 0;
    if (!dc_is_private_fd(handover.reporter_fd))
        handover.reporter_fd = 0;
    if (dc_environment_starts_run(&exec->given))
        handover.options = 0;
    if (!handover.options || !dc_is_private_fd(handover.ledger_fd))
        handover.ledger_fd = 0;

    *exec->environment = (long)dc_environment_for_child(&exec->given, DC_PRELOAD_ADDED, &handover);
    keep_across_exec(&handover, true);
    long result = dc_perform_with_true_signals(&exec->syscall, exec->caller);
    keep_across_exec(&handover, false);
    return result;
}

static long exec_natively(struct exec *exec, dc_syscall_performer *perform)
{
    /* A checked build further down must know of the filter. Limits it finds in the kernel. */
    static const uint8_t no_calls[DC_CALL_SET_SIZE / 8];
    struct dc_handover handover = {.confinement = *dc_confinement()};
    memset(handover.confinement.limits, 0, sizeof handover.confinement.limits);
    bool has_filter = memcmp(handover.confinement.deadly_calls, no_calls, sizeof no_calls) != 0;
    *exec->environment = (long)dc_environment_for_child(
        &exec->given, wants_checks() ? DC_PRELOAD_REMOVED : DC_PRELOAD_AS_GIVEN,
        has_filter ? &handover : NULL);

    bool is_likely_to_fail = exec->program.kind == DC_PROGRAM_FORMLESS;
    dc_memory_limits_make_real(!is_likely_to_fail);
    long result = perform(&exec->syscall, exec->caller);
    if (result == -E2BIG) {
        *exec->environment = (long)exec->given.entries;
        result = perform(&exec->syscall, exec->caller);
    }
    dc_memory_limits_apply();
    return result;
}

static long exec_in_unchecked_child(struct exec *exec)
{
    dc_count_unchecked_child(exec->path, 1);
    long result = exec_natively(exec, dc_perform_with_true_signals);
    dc_count_unchecked_child(exec->path, -1);
    return result;
}

static long exec_despite(struct exec *exec, const char *obstacle)
{
    const char *interpreter = exec->program.interpreter;
    const char *name = *interpreter ? interpreter : *exec->path ? exec->path : "The next program";
    dc_caution("%s runs unchecked: %s", name, obstacle);
    if (!dc_is_forked_child() || has_errors())
        dc_reports_sum_up();
    bool has_verdict = has_errors() && dc_options.error_exitcode;
    long result =
        exec_natively(exec, has_verdict ? dc_exec_and_keep_verdict : dc_perform_with_true_signals);
    dc_print("The exec failed, and checking goes on");
    return result;
}

static long choose_and_exec(struct exec *exec)
{
    if (exec->program.kind == DC_PROGRAM_UNRUNNABLE)
        return dc_perform_with_true_signals(&exec->syscall, exec->caller);
    if (exec->given.only_lists_libraries && !has_errors())
        return exec_natively(exec, dc_perform_with_true_signals);
    if (!wants_checks() && exec->program.kind != DC_PROGRAM_CHECKED)
        return exec_in_unchecked_child(exec);
    if (is_skipped(exec))
        return dc_leads_run() || has_errors() ? exec_despite(exec, "the options skip it")
                                              : exec_natively(exec, dc_perform_with_true_signals);
    const char *obstacle = exec->given.only_lists_libraries ? "the loader only lists its libraries"
                                                            : find_obstacle(exec);
    if (obstacle && exec->program.kind == DC_PROGRAM_FORMLESS)
        return exec_natively(exec, dc_perform_with_true_signals);
    if (obstacle)
        return exec_despite(exec, obstacle);
    long result = exec_checked(exec);
    if (result != -E2BIG)
        return result;
    return exec_despite(exec, "its arguments leave no room for defcheck's variables");
}

static long perform_exec(const struct dc_syscall *syscall, void *caller)
{
    struct exec exec = {.syscall = *syscall, .caller = caller};
    bool is_at = syscall->number == SYS_execveat;
    long *r = exec.syscall.registers;
    exec.path = (const char *)r[is_at ? 1 : 0];
    exec.arguments = (uintptr_t)r[is_at ? 2 : 1];
    exec.environment = &r[is_at ? 3 : 2];
    char first_letter;
    if (!dc_read_safely(&first_letter, (uintptr_t)exec.path, 1) ||
        !dc_environment_survey(&exec.given, (char *const *)*exec.environment))
        return dc_perform_with_true_signals(syscall, caller);
    dc_examine_program(&exec.program, is_at ? (int)r[0] : AT_FDCWD, exec.path,
                       is_at ? (int)r[4] : 0);
    bool was_raised = dc_stack_limit_lower();
    long result = choose_and_exec(&exec);
    if (was_raised)
        dc_stack_limit_restore();
    dc_environment_release();
    return result;
}

DC_PERFORMS(SYS_execve, perform_exec);
DC_PERFORMS(SYS_execveat, perform_exec);
