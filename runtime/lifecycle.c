/* Starts the parts of the runtime. */
#include "internal/lifecycle.h"

#include "shadow/layout.h"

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
    return do_nothing;
}

static void ensure_shadow(void) __attribute__((ifunc("map_shadow_while_relocating")));

static void after_fork_in_child(void)
{
    dc_reports_after_fork();
    dc_wrappers_after_fork();
}

__attribute__((constructor)) static void start(void)
{
    ensure_shadow();
    dc_reports_start();
    dc_wrappers_start();
    pthread_atfork(NULL, NULL, after_fork_in_child);
}
