/* The program's signal actions, which it sets and reads as if the kernel held them. */
#include "signals.h"

#include "runtime/base/signal-mask.h"
#include "runtime/process/memory-owner.h"
#include "runtime/shadow/addressable.h"

#define UNBLOCKABLE (DC_SIGNAL_BIT(SIGKILL) | DC_SIGNAL_BIT(SIGSTOP))
#define OUR_FLAGS (SA_SIGINFO | SA_ONSTACK | DC_SA_RESTORER)

/* Those that the kernel's action does not share with the program's. */
#define CHANGED_FLAGS (OUR_FLAGS | SA_RESTART | SA_RESETHAND | SA_NODEFER)

static struct dc_action actions[DC_LAST_SIGNAL + 1];
static enum dc_wrapping wrapping;

/* Handlers take it too, so signals must be held. */
static struct dc_lock lock;

static uint64_t begin_change(void)
{
    uint64_t mask = dc_hold_signals(UINT64_MAX);
    dc_lock(&lock);
    return mask;
}

static void end_change(uint64_t mask)
{
    dc_unlock(&lock);
    dc_set_true_mask(mask);
}

static bool needs_wrapping(int number)
{
    const struct dc_action *action = &actions[number];
    if (number == SIGSYS && dc_trap_source != DC_TRAP_NONE)
        return true;
    if (action->handler)
        return wrapping >= DC_WRAP_HANDLERS && !dc_is_ignored(action);
    return wrapping == DC_WRAP_FATAL_SIGNALS_TOO && dc_is_fatal_by_default(number);
}

void dc_action_install_unwrapped(int number)
{
    DC_SYSCALL(SYS_rt_sigaction, number, &actions[number], NULL, DC_MASK_SIZE);
}

static void install_wrapped(int number)
{
    const struct dc_action *asked = &actions[number];
    unsigned long flags = (asked->flags & ~(SA_RESETHAND | SA_NODEFER)) | OUR_FLAGS;
    struct dc_action action = {dc_signal_delivered,
                               flags | (dc_is_function(asked->handler) ? 0 : SA_RESTART),
                               dc_signal_return, ~dc_dropped_signals};
    DC_SYSCALL(SYS_rt_sigaction, number, &action, NULL, DC_MASK_SIZE);
}

static bool read_action(int number, struct dc_action *action)
{
    return DC_SYSCALL(SYS_rt_sigaction, number, NULL, action, DC_MASK_SIZE) == 0;
}

static bool is_dropped(int number)
{
    if (actions[number].handler)
        return dc_is_ignored(&actions[number]) && !needs_wrapping(number);
    return number == SIGCHLD || number == SIGURG || number == SIGWINCH;
}

/* The kernel holds a copy of the dropped signals in the mask of each action. */
static void keep_dropping(uint64_t signals)
{
    if (!(atomic_fetch_and(&dc_dropped_signals, signals) & ~signals))
        return;
    for (int number = 1; number <= DC_LAST_SIGNAL; number++) {
        struct dc_action action;
        if (read_action(number, &action) && action.handler == dc_signal_delivered)
            install_wrapped(number);
    }
}

void dc_action_install(int number)
{
    if (!is_dropped(number))
        keep_dropping(~DC_SIGNAL_BIT(number));
    (needs_wrapping(number) ? install_wrapped : dc_action_install_unwrapped)(number);
}

/* The kernel's own flags show which of the others it knows. */
static void unwrap(int number, struct dc_action *action)
{
    if (action->handler != dc_signal_delivered)
        return;
    unsigned long known_flags = action->flags & ~CHANGED_FLAGS;
    *action = actions[number];
    action->flags = known_flags | (action->flags & CHANGED_FLAGS);
    action->mask &= ~UNBLOCKABLE;
}

/* Notes an action that was set unseen. True if the kernel's action must then change. */
static bool take_note(int number)
{
    struct dc_action action;
    if (!read_action(number, &action))
        return false;
    bool is_wrapped = action.handler == dc_signal_delivered;
    if (!is_wrapped)
        actions[number] = action;
    return is_wrapped != needs_wrapping(number);
}

void dc_actions_start(enum dc_wrapping wanted)
{
    uint64_t mask = begin_change();
    bool is_first = !wrapping;
    wrapping = wanted;
    uint64_t dropped = 0, outdated = 0;
    for (int number = 1; number <= DC_LAST_SIGNAL; number++) {
        outdated |= take_note(number) ? DC_SIGNAL_BIT(number) : 0;
        dropped |= is_dropped(number) ? DC_SIGNAL_BIT(number) : 0;
    }
    if (is_first)
        dc_dropped_signals = dropped;
    keep_dropping(dropped);
    for (int number = 1; number <= DC_LAST_SIGNAL; number++)
        if (outdated & DC_SIGNAL_BIT(number))
            dc_action_install(number);
    end_change(mask);
}

void dc_actions_after_fork(void)
{
    lock = (struct dc_lock){0};
}

void dc_actions_were_cleared(void)
{
    if (dc_owns_memory())
        dc_actions_start(wrapping);
    else if (dc_trap_source != DC_TRAP_NONE)
        install_wrapped(SIGSYS);
}

struct dc_action dc_action_take(int number)
{
    dc_lock(&lock);
    struct dc_action action = actions[number];
    if (action.flags & SA_RESETHAND && dc_is_function(action.handler) && dc_owns_memory()) {
        actions[number].handler = NULL;
        dc_action_install(number);
    }
    dc_unlock(&lock);
    return action;
}

bool dc_action_is_ignored(int number)
{
    return dc_is_ignored(&actions[number]);
}

sighandler_t dc_handler_adopt(int number, sighandler_t previous)
{
    uint64_t mask = begin_change();
    if ((uintptr_t)previous == (uintptr_t)dc_signal_delivered)
        previous = (sighandler_t)(uintptr_t)actions[number].handler;
    if (dc_owns_memory() && take_note(number))
        dc_action_install(number);
    end_change(mask);
    return previous;
}

/* A vfork child has actions of its own, but this table is its parent's. */
static void set_action(int number, const struct dc_action *action)
{
    if (!dc_owns_memory()) {
        if (number != SIGSYS || dc_trap_source == DC_TRAP_NONE)
            DC_SYSCALL(SYS_rt_sigaction, number, action, NULL, DC_MASK_SIZE);
        return;
    }
    if (action->handler != dc_signal_delivered)
        actions[number] = *action;
    dc_action_install(number);
}

static long perform_sigaction(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    int number = (int)r[0];
    struct dc_action action, old;
    if (number < 1 || number > DC_LAST_SIGNAL || DC_SIGNAL_BIT(number) & UNBLOCKABLE ||
        (r[1] && !dc_read_safely(&action, r[1], sizeof action)))
        return dc_perform(syscall, caller);

    /* As a query, the call still meets the program's filters and the kernel's tests. */
    struct dc_syscall query = *syscall;
    query.registers[1] = 0;
    long result = dc_perform(&query, caller);
    if (result != 0)
        return result;
    uint64_t mask = begin_change();
    bool gives_old = r[2] && read_action(number, &old);
    if (gives_old)
        unwrap(number, &old);
    if (r[1])
        set_action(number, &action);
    end_change(mask);
    if (gives_old)
        *(struct dc_action *)r[2] = old;
    return 0;
}

DC_PERFORMS(SYS_rt_sigaction, perform_sigaction);
