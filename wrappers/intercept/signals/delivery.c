/* Runs the program's handler on the stack, and under the mask, that the kernel would give it. */
#include "signals.h"

#include "runtime/base/hash.h"
#include "runtime/base/signal-mask.h"
#include "runtime/patch/stock.h"
#include "runtime/process/foreign-threads.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/ranges.h"
#include "runtime/stack/stack.h"

#include <errno.h>
#include <string.h>

#define FRAME_ALIGNMENT 64 /* x86's saved vector registers need it */
#define SIGSYS_BIT DC_SIGNAL_BIT(SIGSYS)

atomic_uintptr_t dc_signal_deliveries;

struct delivery {
    dc_handler *handler;
    siginfo_t *info;
    ucontext_t *context;
    uintptr_t frame_start;
    size_t frame_size;
    uint64_t mask;
    struct dc_own_stack *interrupted; /* the innermost one */
    int number;
    bool is_moved;
};

struct dc_waiting_call *dc_interrupted_call(ucontext_t *context)
{
    const dc_register *registers = dc_machine_registers(context);
    uintptr_t pc = registers[DC_PC];
    return pc == (uintptr_t)dc_call_waits || pc == (uintptr_t)dc_call_was_made
               ? (struct dc_waiting_call *)registers[DC_WAITING_CALL]
               : NULL;
}

static struct dc_waiting_call *call_ended_by_signal(ucontext_t *context)
{
    const dc_register *registers = dc_machine_registers(context);
    return (uintptr_t)registers[DC_PC] == (uintptr_t)dc_call_was_made &&
                   (long)registers[DC_RESULT] == -EINTR
               ? dc_interrupted_call(context)
               : NULL;
}

void dc_signal_swallow(ucontext_t *context)
{
    struct dc_waiting_call *call = call_ended_by_signal(context);
    if (call)
        call->must_restart = true;
}

uintptr_t dc_frame_start_below(struct dc_frame frame, uintptr_t top)
{
    return frame.start + dc_round_down(top - frame.end, FRAME_ALIGNMENT);
}

struct dc_frame dc_frame_move(struct dc_frame frame, uintptr_t start)
{
    uintptr_t distance = start - frame.start;
    memmove((void *)start, (const void *)frame.start, frame.end - frame.start);
    frame =
        (struct dc_frame){start, frame.end + distance, (void *)((uintptr_t)frame.info + distance),
                          (void *)((uintptr_t)frame.context + distance)};
    dc_machine_frame_moved(frame.context, distance);
    return frame;
}

static struct dc_own_stack *outer(const struct dc_own_stack *stack)
{
    return dc_own_stack_at(stack->left_at);
}

static void set_keeper(struct dc_own_stack *interrupted, const volatile uintptr_t *keeper)
{
    for (struct dc_own_stack *stack = interrupted; stack; stack = outer(stack)) {
        stack->keepers_value = keeper ? *keeper : 0;
        stack->keeper = keeper;
    }
}

/* A trap under a blocked SIGSYS is fatal, so the handler only believes that it is blocked. */
static void run_with_mask(const struct delivery *delivery)
{
    ucontext_t *context = delivery->context;
    bool stays_open = dc_sigsys_stays_open();
    bool was_truly_blocked = dc_mask_in(context) & SIGSYS_BIT;
    bool was_blocked = dc_thread.sigsys_blocked;
    if (stays_open) {
        dc_thread.sigsys_blocked = delivery->mask & SIGSYS_BIT;
        dc_set_mask_in(context, dc_mask_in(context) | (was_blocked ? SIGSYS_BIT : 0));
    }
    dc_set_true_mask(stays_open ? delivery->mask & ~SIGSYS_BIT : delivery->mask);

    if (delivery->number == DC_CANCEL_SIGNAL)
        dc_run_cancel_handler(delivery->handler, delivery->info, context, delivery->interrupted);
    else
        delivery->handler(delivery->number, delivery->info, context);

    if (!dc_sigsys_stays_open())
        return;
    if (stays_open && was_truly_blocked) {
        dc_thread.sigsys_blocked = was_blocked;
    } else {
        bool blocked = dc_mask_in(context) & SIGSYS_BIT;
        dc_set_mask_in(context, dc_mask_in(context) & ~SIGSYS_BIT);
        dc_sigsys_set_blocked(blocked);
    }
}

/* The argument lies on the stack for signals, and lasts only until they are let in. */
static void run_handler(void *argument)
{
    const struct delivery delivery = *(const struct delivery *)argument;
    volatile uintptr_t keeper = (uintptr_t)dc_hash(++dc_signal_deliveries, 8 * sizeof keeper);
    set_keeper(delivery.interrupted, &keeper);
    bool was_checked_above = dc_thread.is_checked_above;
    dc_thread.is_checked_above = false;
    stack_t *setting = &delivery.context->uc_stack;
    const stack_t ours = *setting;
    if (delivery.is_moved)
        *setting = dc_alternate_stack_enter();

    /* The saved registers may hold the pattern, as after a fill. */
    dc_accept_output(delivery.frame_start, delivery.frame_size);
    run_with_mask(&delivery);
    dc_withdraw_excuses(delivery.frame_start, delivery.frame_size);

    if (delivery.is_moved) {
        dc_alternate_stack_set(setting, (uintptr_t)&keeper);
        *setting = ours;
    }
    dc_thread.is_checked_above = was_checked_above;
    set_keeper(delivery.interrupted, NULL);
}

static uint64_t mask_for(int number, const struct dc_action *action, ucontext_t *context)
{
    const struct dc_waiting_call *call = call_ended_by_signal(context);
    uint64_t mask;
    if (!call || !dc_mask_of_call(call->syscall, &mask))
        mask = dc_mask_in(context) | (dc_thread.sigsys_blocked ? SIGSYS_BIT : 0);
    return mask | action->mask | (action->flags & SA_NODEFER ? 0 : DC_SIGNAL_BIT(number));
}

/* A query for the mask is a write that cannot fault, and grows the stack as the kernel would. */
static bool is_writable(uintptr_t address)
{
    return DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, NULL, address, DC_MASK_SIZE) != -EFAULT;
}

/* 0 if there is no room. */
static uintptr_t frame_start_for(struct dc_frame frame, const struct dc_action *action,
                                 const struct dc_own_stack *interrupted)
{
    uintptr_t top = dc_machine_registers(frame.context)[DC_SP];
    for (const struct dc_own_stack *stack = interrupted; stack; stack = outer(stack))
        top = stack->left_at;
    const stack_t *alternate = &dc_thread.alternate_stack;
    bool is_nested = dc_is_on_alternate_stack(top);
    bool enters = action->flags & SA_ONSTACK && alternate->ss_size && !is_nested;
    top = enters ? (uintptr_t)alternate->ss_sp + alternate->ss_size : top - DC_RED_ZONE;
    uintptr_t start = dc_frame_start_below(frame, top);
    if ((enters || is_nested) && start - (uintptr_t)alternate->ss_sp > alternate->ss_size)
        return 0;
    return is_writable(start) && is_writable(top - DC_MASK_SIZE) ? start : 0;
}

static bool is_on_our_signal_stack(const ucontext_t *context)
{
    return dc_own_stacks.for_signals &&
           (uintptr_t)context->uc_stack.ss_sp == dc_own_stack_bottom(dc_own_stacks.for_signals);
}

/* False if the frame does not fit. */
static bool start_handler(const struct dc_action *action, siginfo_t *info, ucontext_t *context)
{
    const struct dc_waiting_call *call = dc_interrupted_call(context);
    struct delivery delivery = {
        .handler = action->handler,
        .mask = mask_for(info->si_signo, action, context),
        .interrupted = dc_own_stack_at(call ? (uintptr_t)call
                                            : (uintptr_t)dc_machine_registers(context)[DC_SP]),
        .number = info->si_signo,
        .is_moved = is_on_our_signal_stack(context),
    };
    struct dc_frame frame = dc_machine_frame(info, context);
    if (delivery.is_moved) {
        uintptr_t start = frame_start_for(frame, action, delivery.interrupted);
        if (!start)
            return false;
        frame = dc_frame_move(frame, start);
    }
    delivery.info = frame.info;
    delivery.context = frame.context;
    delivery.frame_start = frame.start;
    delivery.frame_size = frame.end - frame.start;
    dc_mark_defined(delivery.frame_start, delivery.frame_size);
    dc_enter_frame(&delivery, run_handler, frame.start);
}

static void deliver(siginfo_t *info, ucontext_t *context)
{
    int number = info->si_signo;
    if ((number == SIGSEGV || number == SIGBUS) && info->si_code > 0)
        dc_stack_walk_end();
    bool is_blocked = number == SIGSYS && dc_sigsys_is_blocked(context);
    bool is_forced = number == SIGSYS && info->si_code > 0;
    if (is_blocked && !is_forced) {
        dc_sigsys_defer(info, context);
        return;
    }
    struct dc_action action = dc_action_take(number);
    if (dc_is_function(action.handler) && !is_blocked) {
        if (start_handler(&action, info, context))
            return;
        /* The kernel answers a frame that does not fit with a fault. */
        *info = (siginfo_t){.si_signo = SIGSEGV, .si_code = SI_KERNEL};
        action = dc_action_take(SIGSEGV);
        if (number == SIGSEGV || dc_mask_in(context) & DC_SIGNAL_BIT(SIGSEGV) ||
            !dc_is_function(action.handler) || !start_handler(&action, info, context))
            dc_die_of(info, context);
    } else if (is_forced || (!action.handler && dc_is_fatal_by_default(number))) {
        dc_die_of(info, context);
    } else {
        dc_signal_swallow(context);
    }
}

/* A handler that was set unseen may chain to the one that it found, which was this one. */
static void run_as_function(int number, siginfo_t *info, ucontext_t *context)
{
    uint64_t mask = dc_hold_signals(UINT64_MAX);
    struct dc_action action = dc_action_take(number);
    if (!action.handler && dc_is_fatal_by_default(number)) {
        ucontext_t unused = {0};
        dc_die_of(info ? info : &(siginfo_t){.si_signo = number}, &unused);
        mask &= ~DC_SIGNAL_BIT(number);
    }
    dc_set_true_mask(mask);
    if (dc_is_function(action.handler))
        action.handler(number, info, context);
}

void dc_signal_delivered(int number, siginfo_t *info, void *context)
{
    if (!dc_machine_is_kernels_frame((uintptr_t)__builtin_dwarf_cfa(), info, context) ||
        dc_is_foreign_thread())
        run_as_function(number, info, context);
    else if (number == SIGSYS && dc_is_trap(info))
        dc_catch_trapped(info, context);
    else if (!dc_leave_painting(info, context))
        deliver(info, context);
}
