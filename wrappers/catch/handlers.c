/* The program's signal handlers. The kernel is given one function that runs them all. */
#include "machine.h"

#define LAST_SIGNAL 64
#define LIBC_CANCEL_SIGNAL __SIGRTMIN

typedef void handler_function(int, siginfo_t *, void *);

/* What the program asked for, wherever the kernel's action has our restorer. */
struct wrapped_action {
    handler_function *_Atomic handler;
    void (*restorer)(void);
    unsigned long flags;
};

static struct wrapped_action wrapped_actions[LAST_SIGNAL + 1];
struct dc_action dc_programs_sigsys;

static bool is_function(handler_function *handler)
{
    return (uintptr_t)handler > (uintptr_t)SIG_IGN;
}

/*
 * A handler's mask, or that of a call such as ppoll, may block SIGSYS, which would make the next
 * trap fatal. Undoing that here covers every such mask.
 */
static void run_with_sigsys_open(handler_function *handler, siginfo_t *info, ucontext_t *context,
                                 int number)
{
    const uint64_t sigsys = DC_SIGNAL_BIT(SIGSYS);
    unsigned long *return_mask = context->uc_sigmask.__val;
    bool was_truly_blocked = *return_mask & sigsys;
    bool was_blocked = dc_thread.sigsys_blocked;
    uint64_t mask = 0;
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, NULL, &mask, DC_MASK_SIZE);
    if (mask & sigsys) {
        dc_thread.sigsys_blocked = true;
        DC_SYSCALL(SYS_rt_sigprocmask, SIG_UNBLOCK, &sigsys, NULL, DC_MASK_SIZE);
    }
    if (was_blocked)
        *return_mask |= sigsys;

    handler(number, info, context);

    if (was_truly_blocked) {
        dc_thread.sigsys_blocked = was_blocked;
    } else {
        bool blocked = *return_mask & sigsys;
        *return_mask &= ~sigsys;
        dc_sigsys_set_blocked(blocked);
    }
}

void dc_run_handler(handler_function *handler, siginfo_t *info, ucontext_t *context, int number)
{
    uintptr_t frame = dc_min((uintptr_t)info, (uintptr_t)context);
    dc_mark_defined(frame, dc_machine_frame_end(context) - frame);
    bool was_checked_above = dc_thread.is_checked_above;
    dc_thread.is_checked_above = false;
    if (dc_trap_source == DC_TRAP_NONE)
        handler(number, info, context);
    else
        run_with_sigsys_open(handler, info, context, number);
    dc_thread.is_checked_above = was_checked_above;
}

static void signal_delivered(int number, siginfo_t *info, void *context)
{
    dc_run_handler(wrapped_actions[number].handler, info, context, number);
}

static void wrap(int number, struct dc_action *action)
{
    /* Go preempts this way, and makes syscalls from stacks with no room for a signal frame. */
    if (number == SIGURG && action->flags & SA_ONSTACK)
        dc_trap_leave_stacks_alone();
    /* From 2.41, libc cancels a call only at its own instruction or once that returns EINTR. */
    if (number == LIBC_CANCEL_SIGNAL && dc_trap_source != DC_TRAP_NONE)
        action->flags &= ~SA_RESTART;
    wrapped_actions[number].restorer = action->restorer;
    wrapped_actions[number].flags = action->flags;
    wrapped_actions[number].handler = action->handler;
    action->handler = signal_delivered;
    action->restorer = dc_signal_return;
    action->flags |= SA_SIGINFO | DC_SA_RESTORER;
}

static void unwrap(struct dc_action *action, const struct wrapped_action *asked)
{
    const unsigned long added = SA_SIGINFO | DC_SA_RESTORER;
    if (action->restorer != dc_signal_return && action->handler != signal_delivered)
        return;
    if (action->handler == signal_delivered) /* not after SA_RESETHAND */
        action->handler = asked->handler;
    action->restorer = asked->restorer;
    action->flags = (action->flags & ~added) | (asked->flags & added);
}

static long exchange_sigsys_action(const struct dc_syscall *syscall, const struct dc_action *action)
{
    struct dc_syscall query = *syscall;
    query.registers[1] = 0;
    long result = dc_program_call(&query);
    if (result != 0)
        return result;
    if (syscall->registers[2])
        *(struct dc_action *)syscall->registers[2] = dc_programs_sigsys;
    if (action && dc_owns_memory()) {
        dc_programs_sigsys = *action;
        dc_trap_install_handler();
    }
    return 0;
}

static long perform_sigaction(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    int number = (int)r[0];
    struct dc_action action;
    if (number < 1 || number > LAST_SIGNAL || r[3] != DC_MASK_SIZE ||
        (r[1] && !dc_read_safely(&action, r[1], sizeof action)))
        return dc_perform(syscall, caller);
    if (number == SIGSYS && dc_trap_source != DC_TRAP_NONE)
        return exchange_sigsys_action(syscall, r[1] ? &action : NULL);

    struct wrapped_action previous = wrapped_actions[number];
    struct dc_syscall changed = *syscall;
    if (r[1] && is_function(action.handler) && action.handler != signal_delivered &&
        dc_owns_memory()) {
        wrap(number, &action);
        changed.registers[1] = (long)&action;
    }
    long result = dc_perform(&changed, caller);
    if (result == 0 && r[2])
        unwrap((struct dc_action *)r[2], &previous);
    return result;
}

static void adopt(int number)
{
    struct dc_action action;
    if (DC_SYSCALL(SYS_rt_sigaction, number, NULL, &action, DC_MASK_SIZE) == 0 &&
        is_function(action.handler) && action.restorer != dc_signal_return &&
        action.handler != signal_delivered) {
        wrap(number, &action);
        DC_SYSCALL(SYS_rt_sigaction, number, &action, NULL, DC_MASK_SIZE);
    }
}

sighandler_t dc_handler_adopt(int number, sighandler_t previous)
{
    if ((uintptr_t)previous == (uintptr_t)signal_delivered)
        previous = (sighandler_t)(uintptr_t)wrapped_actions[number].handler;
    if (dc_owns_memory())
        adopt(number);
    return previous;
}

/* Other libraries' constructors may have set handlers by ways that were not yet watched. */
void dc_handlers_start(void)
{
    DC_SYSCALL(SYS_rt_sigaction, SIGSYS, NULL, &dc_programs_sigsys, DC_MASK_SIZE);
    unwrap(&dc_programs_sigsys, &wrapped_actions[SIGSYS]);
    for (int number = 1; number <= LAST_SIGNAL; number++)
        adopt(number);
}

DC_PERFORMS(SYS_rt_sigaction, perform_sigaction);
