/* The SIGSYS handler that catches calls inside libc and bare syscall instructions. */
#include "filter.h"
#include "machine.h"

#include "internal/options.h"
#include "internal/report.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <string.h>
#include <sys/single_threaded.h>

/* Values of si_code, which libc's headers lack. */
#define FROM_SECCOMP 1
#define FROM_DISPATCH 2

enum dc_trap_source dc_trap_source;
static bool on_alternate_stack;

static bool is_ours(const siginfo_t *info)
{
    if (info->si_code == FROM_DISPATCH)
        return !dc_thread.programs_dispatch;
    return info->si_code == FROM_SECCOMP && info->si_errno == DC_FILTER_TAG;
}

/*
 * It blocks no signal and runs on the caller's stack, so the call that it makes is interrupted,
 * restarted, cancelled or jumped out of just as the program's own would be.
 */
static void trapped_syscall(int number, siginfo_t *info, void *frame)
{
    (void)number;
    ucontext_t *context = frame;
    /* Any signal disarms such a stack, but the program knows of no signal here. */
    if (DC_UNLIKELY(context->uc_stack.ss_flags & DC_SS_AUTODISARM) && !on_alternate_stack &&
        is_ours(info))
        DC_SYSCALL(SYS_sigaltstack, &context->uc_stack);

    struct dc_syscall syscall;
    if (DC_UNLIKELY(!is_ours(info)))
        dc_sigsys_forward(info, context);
    else if (dc_machine_enter(info, context, &syscall))
        dc_machine_leave(context, dc_catch_trapped(&syscall, context));
}

void dc_trap_install_handler(void)
{
    struct dc_action action = {
        .handler = trapped_syscall,
        .flags = SA_SIGINFO | SA_NODEFER | DC_SA_RESTORER | (on_alternate_stack ? SA_ONSTACK : 0),
        .restorer = dc_signal_return,
    };
    /* These are for a SIGSYS that is sent, and interrupts a call as any signal does. */
    if ((uintptr_t)dc_programs_sigsys.handler <= (uintptr_t)SIG_IGN ||
        dc_programs_sigsys.flags & SA_RESTART)
        action.flags |= SA_RESTART;
    DC_SYSCALL(SYS_rt_sigaction, SIGSYS, &action, NULL, DC_MASK_SIZE);
}

void dc_trap_leave_stacks_alone(void)
{
    on_alternate_stack = true;
    if (dc_trap_source != DC_TRAP_NONE)
        dc_trap_install_handler();
}

static bool is_traced(void)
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

/* Threads that are neither trapped nor use the stand-ins could take SIGSYS away unseen. */
static bool has_unwatched_threads(void)
{
    Dl_info first;
    Dl_info ours;
    return !__libc_single_threaded && dladdr(dlsym(RTLD_DEFAULT, "sigaction"), &first) &&
           dladdr(dc_exempt_start, &ours) && first.dli_fbase != ours.dli_fbase;
}

static void take_sigsys(enum dc_trap_source source)
{
    dc_trap_source = source;
    dc_sigsys_start();
}

/* Returns NULL, or why there is no trap. */
static const char *set_trap(int wanted)
{
    if (has_unwatched_threads())
        return "defcheck was loaded after threads had started (run the program under defcheck)";
    if (wanted == DC_AUTO && is_traced())
        return "a debugger would stop at each one (--trap-syscalls=yes overrides this)";
    if (wanted != DC_TRAP_WITH_SECCOMP && dc_dispatch_disarm()) {
        take_sigsys(DC_TRAP_DISPATCH);
        dc_trap_arm_thread();
        return NULL;
    }
    const char *obstacle = dc_filter_obstacle();
    if (obstacle)
        return obstacle;
    if (wanted == DC_AUTO)
        return "this kernel can only trap with a seccomp filter (--trap-syscalls=yes sets one)";
    take_sigsys(DC_TRAP_FILTER);
    return dc_filter_install() ? NULL : "the kernel refused the seccomp filter";
}

void dc_trap_start(void)
{
    const char *reason =
        dc_options.trap_syscalls == DC_NO ? NULL : set_trap(dc_options.trap_syscalls);
    if (dc_trap_source == DC_TRAP_NONE && dc_filter_may_be_inherited())
        take_sigsys(DC_TRAP_INHERITED);
    if (reason) {
        char buffer[256];
        struct dc_text text = DC_TEXT(buffer);
        dc_text_format(&text, "Syscalls inside libc are not checked: %s", reason);
        dc_notice(buffer);
    }
}
