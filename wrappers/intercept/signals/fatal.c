/* A signal whose default action ends the process: it is reported, and then takes that action. */
#include "signals.h"

#include "runtime/base/signal-mask.h"
#include "runtime/errors/errors.h"
#include "runtime/process/memory-owner.h"

#define INIT_PROCESS 1

static atomic_long dying_thread;

bool dc_is_fatal_by_default(int number)
{
    const uint64_t others =
        DC_SIGNAL_BIT(SIGKILL) | DC_SIGNAL_BIT(SIGCHLD) | DC_SIGNAL_BIT(SIGCONT) |
        DC_SIGNAL_BIT(SIGSTOP) | DC_SIGNAL_BIT(SIGTSTP) | DC_SIGNAL_BIT(SIGTTIN) |
        DC_SIGNAL_BIT(SIGTTOU) | DC_SIGNAL_BIT(SIGURG) | DC_SIGNAL_BIT(SIGWINCH);
    return !(DC_SIGNAL_BIT(number) & others);
}

static bool is_fault(const siginfo_t *info)
{
    const uint64_t faults = DC_SIGNAL_BIT(SIGSEGV) | DC_SIGNAL_BIT(SIGBUS) | DC_SIGNAL_BIT(SIGILL) |
                            DC_SIGNAL_BIT(SIGFPE) | DC_SIGNAL_BIT(SIGTRAP) | DC_SIGNAL_BIT(SIGSYS);
    return info->si_code > 0 && DC_SIGNAL_BIT(info->si_signo) & faults;
}

static _Noreturn void await_the_end(void)
{
    for (;;)
        DC_SYSCALL(SYS_rt_sigsuspend, &(uint64_t){UINT64_MAX}, DC_MASK_SIZE);
}

/* Natively the other threads are dead by now, so none may write, exec or set the exit status. */
static long perform_while_dying(const struct dc_syscall *syscall, void *caller)
{
    if (DC_SYSCALL(SYS_gettid) != dying_thread && dc_owns_memory())
        await_the_end();
    return dc_perform_as_usual(syscall, caller);
}

static void report(const siginfo_t *info)
{
    long nobody = 0, self = DC_SYSCALL(SYS_gettid);
    if (!atomic_compare_exchange_strong(&dying_thread, &nobody, self)) {
        if (nobody != self)
            await_the_end();
        return;
    }
    dc_overriding_performer = perform_while_dying;
    dc_change_true_mask(SIG_UNBLOCK, DC_SIGNAL_BIT(SIGSYS));
    dc_report_fatal_signal(info);
}

void dc_die_of(const siginfo_t *info, ucontext_t *context)
{
    bool is_init = DC_SYSCALL(SYS_getpid) == INIT_PROCESS;
    if (is_init && !is_fault(info)) {
        dc_signal_swallow(context);
        return;
    }
    if (dc_owns_memory())
        report(info);
    /* Sent again and let in by sigreturn, it leaves a core file with the program's registers. */
    dc_set_true_mask(UINT64_MAX);
    DC_SYSCALL(SYS_rt_sigaction, info->si_signo, &(struct dc_action){0}, NULL, DC_MASK_SIZE);
    /* qemu-user takes a queued fault for one of its own. */
    bool keeps_details = !DC_MAY_BE_EMULATED || !is_fault(info);
    dc_send_to_own_thread(
        keeps_details ? info : &(siginfo_t){.si_signo = info->si_signo, .si_code = SI_TKILL});
    dc_set_mask_in(context, ~DC_SIGNAL_BIT(info->si_signo));
}

void dc_fatal_signals_after_fork(void)
{
    dying_thread = 0;
}
