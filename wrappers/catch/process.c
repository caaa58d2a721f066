/* Starts catching a process's calls, and says which ones cannot be caught. */
#include "environment.h"
#include "signals/signals.h"

#include "internal/lifecycle.h"
#include "internal/options.h"
#include "internal/report.h"
#include "internal/stand-in.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <string.h>
#include <sys/single_threaded.h>

static long memory_owner;

bool dc_owns_memory(void)
{
    return !memory_owner || DC_SYSCALL(SYS_getpid) == memory_owner;
}

static bool has_tracer(void)
{
    static const char label[] = "\nTracerPid:\t";
    char status[512] = "";
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, "/proc/self/status", O_RDONLY | O_CLOEXEC);
    if (dc_failed(fd))
        return false;
    DC_SYSCALL(SYS_read, fd, status, sizeof status - 1);
    DC_SYSCALL(SYS_close, fd);
    const char *line = strstr(status, label);
    return line && line[sizeof label - 1] != '0';
}

/* Threads that are neither caught nor use the stand-ins could change signals unseen. */
static bool has_unwatched_threads(void)
{
    Dl_info first;
    Dl_info ours;
    return !__libc_single_threaded && dladdr(dlsym(RTLD_DEFAULT, "sigaction"), &first) &&
           dladdr(dc_exempt_start, &ours) && first.dli_fbase != ours.dli_fbase;
}

static void catch_instructions(void)
{
    bool is_traced = has_tracer();
    const char *no_diversion = dc_diversion_start(!dc_trap_is_likely(is_traced));
    dc_stand_ins_start();
    dc_alternate_stack_start();
    dc_actions_start(is_traced ? DC_WRAP_HANDLERS : DC_WRAP_FATAL_SIGNALS_TOO);
    const char *no_trap = dc_trap_start(is_traced);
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
    memory_owner = DC_SYSCALL(SYS_getpid);
    dc_unwinder_start();
    dc_performers_start();
    if (has_unwatched_threads()) {
        dc_stand_ins_start();
        dc_caution("Syscalls are not checked: defcheck was loaded after threads had started (run "
                   "the program under defcheck)");
    } else {
        catch_instructions();
    }
    dc_environment_start();
}

void dc_wrappers_after_fork(void)
{
    memory_owner = DC_SYSCALL(SYS_getpid);
    dc_overriding_performer = NULL;
    dc_own_stacks_after_fork();
    dc_actions_after_fork();
    dc_fatal_signals_after_fork();
    dc_trap_arm_thread();
}
