/* Starts catching a process's calls, and says which ones cannot be caught. */
#include "start.h"

#include "runtime/errors/errors.h"
#include "runtime/modules/definitions.h"
#include "runtime/modules/libc.h"
#include "runtime/options/options.h"
#include "runtime/process/memory-owner.h"
#include "runtime/process/proc.h"
#include "wrappers/intercept/exec/environment.h"
#include "wrappers/intercept/machine.h"
#include "wrappers/intercept/signals/signals.h"

#include <dlfcn.h>
#include <sys/single_threaded.h>

void (*dc_after_fork_in_child)(void);

/* Threads that are neither caught nor use the stand-ins could change signals unseen. */
static bool has_unwatched_threads(void)
{
    return !__libc_single_threaded && dc_link_map_at((uintptr_t)dlsym(RTLD_DEFAULT, "sigaction")) !=
                                          dc_link_map_at((uintptr_t)dc_exempt_start);
}

static void catch_instructions(void)
{
    bool is_traced = dc_has_tracer();
    const char *no_diversion = dc_diversion_start(!dc_trap_is_likely(is_traced));
    dc_definitions_start();
    dc_alternate_stack_start();
    dc_actions_start(is_traced ? DC_WRAP_HANDLERS : DC_WRAP_FATAL_SIGNALS_TOO);
    const char *no_trap = dc_trap_start(is_traced);
    if (no_diversion && dc_options.paint_frames)
        dc_print("Stack frames and requests of stock code are not seen: libc is not patched");
    if (dc_options.trap_syscalls == DC_NO)
        return;
    if (no_diversion && no_trap)
        dc_caution("Syscalls inside libc are not checked: %s", no_diversion);
    else if (no_diversion)
        dc_print("Syscalls inside libc are slow to check: %s", no_diversion);
    if (no_trap && dc_executable_has_syscalls())
        dc_caution("The program's own syscall instructions are not checked: %s", no_trap);
}

void dc_wrappers_start(void)
{
    dc_claim_memory();
    dc_machine_start();
    dc_unwinder_start();
    if (has_unwatched_threads()) {
        dc_definitions_start();
        dc_caution("Syscalls are not checked: defcheck was loaded after threads had started (run "
                   "the program under defcheck)");
    } else {
        catch_instructions();
    }
    dc_environment_start();
}

void dc_wrappers_after_fork(void)
{
    dc_claim_memory();
    dc_overriding_performer = NULL;
    dc_own_stacks_after_fork();
    dc_actions_after_fork();
    dc_fatal_signals_after_fork();
    dc_trap_arm_thread();
}
