/*
 * A trap under a blocked SIGSYS is fatal, so the kernel's mask leaves it open. This file keeps up
 * the appearance that the program can block, await, ignore and handle it.
 */
#include "catch.h"

#include <string.h>

static const uint64_t sigsys = DC_SIGNAL_BIT(SIGSYS);

atomic_bool dc_sigsys_is_held;
static siginfo_t held;
static long held_for_thread; /* 0 if any thread may take it */

static void change_true_mask(int how, uint64_t signals, uint64_t *old)
{
    DC_SYSCALL(SYS_rt_sigprocmask, how, &signals, old, DC_MASK_SIZE);
}

static void send_to_self(const siginfo_t *info)
{
    DC_SYSCALL(SYS_rt_tgsigqueueinfo, DC_SYSCALL(SYS_getpid), DC_SYSCALL(SYS_gettid), SIGSYS, info);
}

static void hold(const siginfo_t *info)
{
    held = *info;
    held_for_thread = info->si_code == SI_TKILL ? DC_SYSCALL(SYS_gettid) : 0;
    dc_sigsys_is_held = true;
}

static void release_held(void)
{
    if (dc_sigsys_is_held && (!held_for_thread || held_for_thread == DC_SYSCALL(SYS_gettid)) &&
        dc_owns_memory() && atomic_exchange(&dc_sigsys_is_held, false))
        send_to_self(&held);
}

void dc_sigsys_set_blocked(bool blocked)
{
    dc_thread.sigsys_blocked = blocked;
    if (!blocked)
        release_held();
}

void dc_sigsys_start(void)
{
    uint64_t mask = 0;
    change_true_mask(SIG_BLOCK, 0, &mask);
    dc_thread.sigsys_blocked = mask & sigsys;
    dc_trap_install_handler();
    change_true_mask(SIG_UNBLOCK, sigsys, NULL);
}

void dc_sigsys_after_fork(void)
{
    dc_sigsys_is_held = false;
}

static void die_of(const siginfo_t *info)
{
    DC_SYSCALL(SYS_rt_sigaction, SIGSYS, &(struct dc_action){0}, NULL, DC_MASK_SIZE);
    send_to_self(info);
}

static void run_programs_handler(siginfo_t *info, ucontext_t *context)
{
    struct dc_action action = dc_programs_sigsys;
    if (action.flags & SA_RESETHAND)
        dc_programs_sigsys.handler = NULL;
    uint64_t mask;
    memcpy(&mask, action.mask, sizeof mask);
    change_true_mask(SIG_BLOCK, mask | (action.flags & SA_NODEFER ? 0 : sigsys), NULL);
    dc_run_handler(action.handler, info, context, SIGSYS);
}

void dc_sigsys_forward(siginfo_t *info, ucontext_t *context)
{
    /* If the true mask blocks it too, then a call such as sigsuspend has just let it in. */
    bool blocked = dc_thread.sigsys_blocked && !(context->uc_sigmask.__val[0] & sigsys);
    bool ignored = (uintptr_t)dc_programs_sigsys.handler == (uintptr_t)SIG_IGN;
    bool forced = info->si_code > 0;
    if (blocked && !forced)
        hold(info);
    else if (!dc_programs_sigsys.handler || (forced && (blocked || ignored)))
        die_of(info);
    else if (!ignored)
        run_programs_handler(info, context);
}

/* For a call that shows, awaits or passes on what is blocked and pending. */
long dc_perform_with_true_mask(const struct dc_syscall *syscall, void *caller)
{
    if (!dc_thread.sigsys_blocked)
        return dc_perform(syscall, caller);
    change_true_mask(SIG_BLOCK, sigsys, NULL);
    release_held();
    /* Cancellation makes syscalls inside libc, so it must not start under this mask. */
    long result = dc_program_call(syscall);
    change_true_mask(SIG_UNBLOCK, sigsys, NULL);
    return result;
}

long dc_perform_with_true_signals(const struct dc_syscall *syscall, void *caller)
{
    /* An ignored signal stays ignored across exec. */
    bool ignores_sigsys = dc_trap_source != DC_TRAP_NONE &&
                          (uintptr_t)dc_programs_sigsys.handler == (uintptr_t)SIG_IGN;
    if (ignores_sigsys)
        DC_SYSCALL(SYS_rt_sigaction, SIGSYS, &dc_programs_sigsys, NULL, DC_MASK_SIZE);
    long result = dc_perform_with_true_mask(syscall, caller);
    if (ignores_sigsys)
        dc_trap_install_handler();
    return result;
}

static bool blocks_afterwards(int how, bool named, bool blocked)
{
    if (how == SIG_SETMASK)
        return named;
    return named ? how == SIG_BLOCK : blocked;
}

static long perform_sigprocmask(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    int how = (int)r[0];
    uint64_t set = 0;
    if (dc_trap_source == DC_TRAP_NONE || r[3] != DC_MASK_SIZE ||
        (r[1] && (how < SIG_BLOCK || how > SIG_SETMASK || !dc_read_safely(&set, r[1], sizeof set))))
        return dc_perform(syscall, caller);

    bool was_blocked = dc_thread.sigsys_blocked;
    uint64_t without_sigsys = how == SIG_UNBLOCK ? set : set & ~sigsys;
    struct dc_syscall changed = *syscall;
    if (r[1]) {
        changed.registers[1] = (long)&without_sigsys;
        dc_thread.sigsys_blocked = blocks_afterwards(how, set & sigsys, was_blocked);
    }
    long result = dc_perform(&changed, caller);
    if (result == 0 && r[2] && was_blocked)
        *(unsigned long *)r[2] |= sigsys;

    /* Leaving the trap by sigreturn sets the mask that its frame holds. */
    ucontext_t *trapped = ((struct dc_caller *)caller)->trapped;
    if (trapped && r[1]) {
        uint64_t mask;
        memcpy(&mask, &trapped->uc_sigmask, sizeof mask);
        mask = how == SIG_UNBLOCK ? mask & ~set : (how == SIG_BLOCK ? mask : 0) | without_sigsys;
        memcpy(&trapped->uc_sigmask, &mask, sizeof mask);
    }
    dc_sigsys_set_blocked(dc_thread.sigsys_blocked);
    return result;
}

DC_PERFORMS(SYS_rt_sigprocmask, perform_sigprocmask);
DC_PERFORMS(SYS_rt_sigsuspend, dc_perform_with_true_mask);
