/* Starts and ends the parts of the runtime. */
#include "runtime/base/fatal.h"
#include "runtime/control/control.h"
#include "runtime/errors/lifecycle.h"
#include "runtime/instrumented/registration.h"
#include "runtime/leaks/leaks.h"
#include "runtime/malloc/patches.h"
#include "runtime/malloc/start.h"
#include "runtime/modules/libc.h"
#include "runtime/options/options.h"
#include "runtime/patch/room.h"
#include "runtime/process/handover.h"
#include "runtime/process/program-file.h"
#include "runtime/process/ptracer.h"
#include "runtime/profile/profile.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/pattern.h"
#include "runtime/shadow/state.h"
#include "runtime/stack/allocation.h"
#include "wrappers/authoring/authoring.h"
#include "wrappers/backend/shadow-backend.h"
#include "wrappers/engine/host.h"
#include "wrappers/intercept/memory/stack-room.h"
#include "wrappers/intercept/start.h"
#include "wrappers/libraries/libraries.h"
#include "wrappers/libraries/verbs/verbs.h"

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

/*
 * It may run twice: a caught clone calls it, since only fork() runs pthread_atfork's handlers, and
 * so does a handler, since a clone may go unseen.
 */
static void after_fork_in_child(void)
{
    dc_signal_safe_locks_held = 0;
    dc_reports_after_fork();
    dc_wrappers_after_fork();
    dc_verbs_after_fork();
    dc_profiling_after_fork();
    dc_leaks_after_fork();
    dc_ptracer_start(true);
    dc_threads_start();
}

static void report_what_is_left(void)
{
    dc_heap_finish();
    dc_profiling_finish();
    if (dc_options.leak_check)
        dc_check_leaks((struct dc_leak_check){.is_full = dc_options.leak_check > DC_LEAK_SUMMARY,
                                              .at_exit = true});
}

/* What lower layers need from higher ones. */
static void connect_layers(void)
{
    dc_allows_remapping_states = dc_may_remap_states;
    dc_report_what_is_left = report_what_is_left;
    dc_on_resource_note = dc_resources_note;
    dc_on_checked_module = dc_stack_room_start;
    dc_after_fork_in_child = after_fork_in_child;
    dc_hooks.add_functions = dc_add_functions;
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
    dc_reserve_room();
    connect_layers();
    dc_performers_start();
    dc_handover_receive();
    dc_memory_limits_lift();
    if (!dc_shadow_map())
        dc_fatal(dc_shadow_failure());
    dc_pattern_start();
    return do_nothing;
}

static void ensure_shadow(void) __attribute__((ifunc("map_shadow_while_relocating")));

/* It runs before all other constructors, unless the library came by dlopen. */
__attribute__((constructor)) static void start(int count, char **arguments, char **environment)
{
    ensure_shadow();
    dc_allocations_are_own = true;
    dc_libc_start(count, arguments, environment);
    dc_reports_start(arguments);
    dc_heap_take_options();
    dc_libc_open();
    dc_confinement_start();
    dc_profiling_start();
    dc_authoring_start();
    dc_wrappers_start();
    dc_libraries_start();
    dc_ptracer_start(false);
    dc_control_start();
    dc_heap_start();
    dc_threads_start();
    pthread_atfork(NULL, NULL, after_fork_in_child);
    dc_memory_limits_apply();
    dc_allocations_are_own = false;
    dc_reports_program_starts();
}
