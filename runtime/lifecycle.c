/* Starts and ends the parts of the runtime. */
#include "internal/lifecycle.h"

#include "leaks/leaks.h"
#include "shadow/layout.h"
#include "shadow/pattern.h"
#include "usage/usage.h"

#include "internal/libc.h"
#include "internal/options.h"
#include "internal/report.h"

#include <pthread.h>

static void do_nothing(void)
{
}

/*
 * Checked resolvers and .preinit_array functions run before any constructor. The loader
 * relocates this library before the modules that need it, so a resolver here is earlier still.
 */
__attribute__((used)) static void (*map_shadow_while_relocating(void))(void)
{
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
    dc_reports_start();
    dc_usage_start();
    dc_authoring_start();
    dc_wrappers_start();
    dc_control_start();
    dc_heap_start();
    pthread_atfork(NULL, NULL, dc_after_fork_in_child);
}
