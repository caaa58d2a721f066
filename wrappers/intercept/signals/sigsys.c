/*
 * A trap under a blocked SIGSYS is fatal, so the kernel's mask leaves it open. This file keeps up
 * the appearance that the program can block and await it.
 */
#include "signals.h"

#include "runtime/base/signal-mask.h"
#include "runtime/errors/errors.h"
#include "runtime/process/memory-owner.h"
#include "runtime/shadow/addressable.h"

#include <errno.h>

static const uint64_t sigsys = DC_SIGNAL_BIT(SIGSYS);

/* Under the seccomp filter, which cannot be paused, a blocked signal waits here. */
static siginfo_t held;
static long held_for_thread; /* 0 if any thread may take it */

static dc_syscall_performer perform_with_true_mask;

static void release_held(void)
{
    dc_syscall_performer *holding = perform_with_true_mask;
    if (dc_overriding_performer == holding &&
        (!held_for_thread || held_for_thread == DC_SYSCALL(SYS_gettid)) && dc_owns_memory() &&
        atomic_compare_exchange_strong(&dc_overriding_performer, &holding, NULL))
        dc_send_to_own_thread(&held);
}

void dc_sigsys_set_blocked(bool blocked)
{
    dc_thread.sigsys_blocked = blocked;
    if (!blocked)
        release_held();
}

void dc_sigsys_start(void)
{
    dc_action_install(SIGSYS);
    dc_thread.sigsys_blocked = dc_change_true_mask(SIG_BLOCK, 0) & sigsys;
    dc_change_true_mask(SIG_UNBLOCK, sigsys);
}

bool dc_sigsys_is_blocked(const ucontext_t *context)
{
    /* If the true mask blocks it too, then a call such as sigsuspend has just let it in. */
    return dc_thread.sigsys_blocked && !(dc_mask_in(context) & sigsys);
}

/* With no trap the thread can truly block it, and the kernel does the rest. */
static void pause_trap(const siginfo_t *info, ucontext_t *context)
{
    static atomic_bool was_said;
    if (!dc_thread.programs_dispatch)
        dc_dispatch_disarm();
    dc_thread.trap_is_paused = true;
    dc_thread.sigsys_blocked = false;
    dc_set_mask_in(context, dc_mask_in(context) | sigsys);
    long process = DC_SYSCALL(SYS_getpid);
    if (info->si_code == SI_TKILL)
        dc_send_to_own_thread(info);
    else if (DC_SYSCALL(SYS_rt_sigqueueinfo, process, SIGSYS, info) == -EPERM)
        DC_SYSCALL(SYS_kill, process, SIGSYS);
    if (!atomic_exchange(&was_said, true))
        dc_caution("A SIGSYS is pending: until a thread unblocks it, its bare syscall instructions "
                   "are not checked");
}

void dc_sigsys_defer(const siginfo_t *info, ucontext_t *context)
{
    dc_signal_swallow(context);
    if (dc_trap_source == DC_TRAP_DISPATCH) {
        pause_trap(info, context);
        return;
    }
    held = *info;
    held_for_thread = info->si_code == SI_TKILL ? DC_SYSCALL(SYS_gettid) : 0;
    dc_syscall_performer *none = NULL;
    atomic_compare_exchange_strong(&dc_overriding_performer, &none, perform_with_true_mask);
}

static long call_with_true_mask(const struct dc_syscall *syscall, void *caller)
{
    if (!dc_thread.sigsys_blocked)
        return dc_perform(syscall, caller);
    dc_change_true_mask(SIG_BLOCK, sigsys);
    release_held();
    /* Cancellation may run code that is trapped, so it must not start under this mask. */
    long result = dc_program_call(syscall);
    if (dc_sigsys_stays_open())
        dc_change_true_mask(SIG_UNBLOCK, sigsys);
    return result;
}

/* Any plain call may show or await what is pending. */
static long perform_with_true_mask(const struct dc_syscall *syscall, void *caller)
{
    return dc_is_special_call(syscall->number) ? dc_perform_as_usual(syscall, caller)
                                               : call_with_true_mask(syscall, caller);
}

long dc_perform_with_true_signals(const struct dc_syscall *syscall, void *caller)
{
    bool ignores_sigsys = dc_trap_source != DC_TRAP_NONE && dc_action_is_ignored(SIGSYS);
    if (ignores_sigsys)
        dc_action_install_unwrapped(SIGSYS);
    long result = call_with_true_mask(syscall, caller);
    if (ignores_sigsys)
        dc_action_install(SIGSYS);
    return result;
}

static bool blocks_afterwards(int how, bool named, bool blocked)
{
    if (how == SIG_SETMASK)
        return named;
    return named ? how == SIG_BLOCK : blocked;
}

static long change_mask_while_paused(const struct dc_syscall *syscall, void *caller)
{
    long result = dc_perform(syscall, caller);
    if (!(dc_change_true_mask(SIG_BLOCK, 0) & sigsys)) {
        dc_thread.trap_is_paused = false;
        if (!dc_thread.programs_dispatch)
            dc_trap_arm_thread();
    }
    return result;
}

static long perform_sigprocmask(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    int how = (int)r[0];
    uint64_t set = 0;
    if (dc_thread.trap_is_paused)
        return change_mask_while_paused(syscall, caller);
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
    dc_sigsys_set_blocked(dc_thread.sigsys_blocked);
    return result;
}

DC_PERFORMS(SYS_rt_sigprocmask, perform_sigprocmask);
DC_PERFORMS(SYS_rt_sigsuspend, call_with_true_mask);
