/*
 * Stacks for defcheck's own work, so that it needs next to none of the program's. A thread has as
 * many as it has calls in progress. Everything here is async-signal-safe.
 */
#ifndef DEFCHECK_STACK_OWN_STACKS_H
#define DEFCHECK_STACK_OWN_STACKS_H

/* Offsets in the struct, for assembly. */
#define DC_STACK_LEFT_AT 0
#define DC_STACK_IS_BUSY __SIZEOF_POINTER__

#ifndef __ASSEMBLER__
#include "runtime/base/base.h"

#define DC_OWN_STACK_SIZE ((size_t)128 << 10)

/* Lies at the top of its stack. */
struct dc_own_stack {
    _Alignas(64) uintptr_t left_at; /* the stack pointer before the switch to this stack */
    atomic_int is_busy;
    unsigned vforks; /* that it was busy before */
    struct dc_own_stack *next;
    struct dc_own_stack *older; /* among all that were ever made */
    const void *caller;         /* whoever uses the stack may say for whom */

    /* While a signal handler interrupts its work: a word in that handler's frame. */
    const volatile uintptr_t *keeper;
    uintptr_t keepers_value;
};

extern _Thread_local struct dc_own_stacks {
    struct dc_own_stack *last_used; /* first, for assembly */
    struct dc_own_stack *_Atomic first;
    struct dc_own_stack *for_signals; /* never in the list */
    bool sees_exit;                   /* somebody will call dc_own_stacks_retire */
} dc_own_stacks;

typedef long dc_stack_work(void *argument, struct dc_own_stack *stack);

/* Runs `work` on a stack that the caller has taken. It first saves the registers on the old one. */
long dc_switch_stack(void *argument, struct dc_own_stack *stack, dc_stack_work *work);

/* Takes one of the thread's stacks, or adds one. Ends the process if there is no room. */
struct dc_own_stack *dc_own_stack_find(void);

/* Atomic, because a child of a bare clone may share its parent's thread-local storage. */
static inline struct dc_own_stack *dc_own_stack_take(void)
{
    struct dc_own_stack *stack = dc_own_stacks.last_used;
    return DC_LIKELY(stack && !atomic_exchange(&stack->is_busy, true)) ? stack
                                                                       : dc_own_stack_find();
}

static inline void dc_own_stack_release(struct dc_own_stack *stack)
{
    atomic_store_explicit(&stack->is_busy, false, memory_order_release);
}

static inline __attribute__((always_inline)) long dc_on_own_stack(dc_stack_work *work,
                                                                  void *argument)
{
    struct dc_own_stack *stack = dc_own_stack_take();
    long result = dc_switch_stack(argument, stack, work);
    dc_own_stack_release(stack);
    return result;
}

static inline uintptr_t dc_own_stack_bottom(const struct dc_own_stack *stack)
{
    return (uintptr_t)(stack + 1) - DC_OWN_STACK_SIZE;
}

/* The calling thread's stack that holds the address, or NULL. */
struct dc_own_stack *dc_own_stack_at(uintptr_t address);

/* Of the points where other threads have left their stacks for ours, the nearest; or 0. */
uintptr_t dc_nearest_switch_below(uintptr_t address);

/* A busy stack that belongs to no thread; NULL if there is no room. */
struct dc_own_stack *dc_own_stack_new(void);

/* Gives such a stack to the calling thread, or to whoever needs one once it is not busy. */
void dc_own_stack_adopt(struct dc_own_stack *stack);
void dc_own_stack_retire(struct dc_own_stack *stack);

/* Retires all of an ending thread's stacks. Only `in_use`, which may be NULL, stays busy. */
void dc_own_stacks_retire(const struct dc_own_stack *in_use);

/* Has the kernel start the thread's signal handlers on a stack of ours. False if it cannot. */
bool dc_own_stack_for_signals(void);

/* A vfork child takes its parent's stacks, and leaves them busy when it execs or ends. */
void dc_own_stacks_lend(void);
void dc_own_stacks_take_back(void);

void dc_own_stacks_after_fork(void);

#endif
#endif
