/* Starts and ends the parts of the runtime. */
#include "internal/lifecycle.h"

#include "leaks/leaks.h"
#include "shadow/layout.h"
#include "shadow/pattern.h"
#include "usage/usage.h"

#include "internal/handover.h"
#include "internal/libc.h"
#include "internal/options.h"
#include "internal/program-file.h"
#include "internal/report.h"

#include <pthread.h>
#include <unistd.h>

#define EXIT_CANNOT_CHECK 126

#define DECLARE_IF_LOADED(symbol) \
    extern void symbol(void) __attribute__((weak, visibility("default")));
#define OR_IS_LOADED(symbol) || symbol

DC_SANITIZER_SYMBOLS(DECLARE_IF_LOADED)
DECLARE_IF_LOADED(_vgnU_freeres) /* in the library that Valgrind preloads */

/* Not dc_fatal: it calls libc's string functions, and the other tool has put its own there. */
#define REFUSE(reason) refuse("defcheck: " reason "\n", sizeof "defcheck: " reason)

static void refuse(const char *line, size_t length)
{
    DC_SYSCALL(SYS_write, STDERR_FILENO, line, length);
    DC_SYSCALL(SYS_exit_group, EXIT_CANNOT_CHECK);
}

static void refuse_other_tools(void)
{
    if (_vgnU_freeres)
        REFUSE("a checked build cannot run under Valgrind; run it by itself, or build it without "
               "defcheck-cc");
    if (false DC_SANITIZER_SYMBOLS(OR_IS_LOADED))
        REFUSE("this program cannot be checked: " DC_SANITIZER_OBSTACLE);
}

static void do_nothing(void)
{
}

/*
 * Checked resolvers and .preinit_array functions run before any constructor. The loader
 * relocates this library before the modules that need it, so a resolver here is earlier still.
 */
__attribute__((used)) static void (*map_shadow_while_relocating(void))(void)
{
    refuse_other_tools();
    dc_handover_receive();
    dc_memory_limits_lift();
    if (!dc_shadow_map())
        dc_fatal(dc_shadow_failure());
    dc_pattern_start();
    return do_nothing;
}

static void ensure_shadow(void) __attribute__((ifunc("map_shadow_while_relocating")));

void dc_after_fork_in_child(void)
{
    dc_signal_safe_locks_held = 0;
    dc_reports_after_fork();
    dc_wrappers_after_fork();
    dc_usage_after_fork();
    dc_leaks_after_fork();
    dc_control_start();
    dc_threads_start();
}

void dc_report_what_is_left(void)
{
    dc_usage_finish();
    if (dc_options.leak_check)
        dc_check_leaks((struct dc_leak_check){.is_full = dc_options.leak_check > DC_LEAK_SUMMARY,
                                              .at_exit = true});
}

__attribute__((constructor)) static void start(int count, char **arguments, char **environment)
{
    ensure_shadow();
    dc_libc_start(count, arguments, environment);
    dc_reports_start(arguments);
    dc_confinement_start();
    dc_usage_start();
    dc_authoring_start();
    dc_wrappers_start();
    dc_control_start();
    dc_heap_start();
    dc_threads_start();
    pthread_atfork(NULL, NULL, dc_after_fork_in_child);
    dc_memory_limits_apply();
    dc_reports_program_starts();
}
