#include "own-stacks.h"

#include "runtime/base/fatal.h"
#include "runtime/base/probe.h"

#include <pthread.h>
#include <signal.h>

_Static_assert(offsetof(struct dc_own_stack, left_at) == DC_STACK_LEFT_AT &&
                   offsetof(struct dc_own_stack, is_busy) == DC_STACK_IS_BUSY,
               "assembly knows the layout");

_Thread_local struct dc_own_stacks dc_own_stacks;

static struct dc_own_stack *_Atomic retired, *_Atomic newest;

/* With one taker at a time, the top of the pile cannot go and come back unnoticed. */
static atomic_bool retired_are_being_taken;

static void push(struct dc_own_stack *_Atomic *pile, struct dc_own_stack *stack)
{
    stack->next = *pile;
    while (!atomic_compare_exchange_weak(pile, &stack->next, stack))
        continue;
}

static struct dc_own_stack *take_retired(void)
{
    if (atomic_exchange(&retired_are_being_taken, true))
        return NULL;
    struct dc_own_stack *top = retired;
    bool is_taken = false;
    while (!is_taken && top && !top->is_busy)
        is_taken = atomic_compare_exchange_weak(&retired, &top, top->next);
    retired_are_being_taken = false;
    return is_taken ? top : NULL;
}

struct dc_own_stack *dc_own_stack_new(void)
{
    struct dc_own_stack *stack = take_retired();
    if (!stack) {
        char *pages = dc_pages_map(DC_OWN_STACK_SIZE);
        if (!pages)
            return NULL;
        stack = (struct dc_own_stack *)(pages + DC_OWN_STACK_SIZE) - 1;
        stack->older = newest;
        while (!atomic_compare_exchange_weak(&newest, &stack->older, stack))
            continue;
    }
    *stack = (struct dc_own_stack){.is_busy = true, .older = stack->older};
    return stack;
}

void dc_own_stack_adopt(struct dc_own_stack *stack)
{
    push(&dc_own_stacks.first, stack);
    dc_own_stacks.last_used = stack;
}

void dc_own_stack_retire(struct dc_own_stack *stack)
{
    push(&retired, stack);
}

void dc_own_stacks_retire(const struct dc_own_stack *in_use)
{
    struct dc_own_stack *stack = dc_own_stacks.for_signals;
    if (stack && DC_SYSCALL(SYS_sigaltstack, &(stack_t){.ss_flags = SS_DISABLE}) == 0) {
        dc_own_stack_release(stack);
        dc_own_stack_retire(stack);
    }
    stack = dc_own_stacks.first;
    dc_own_stacks = (struct dc_own_stacks){0};
    for (struct dc_own_stack *next; stack; stack = next) {
        next = stack->next;
        stack->is_busy = stack == in_use;
        dc_own_stack_retire(stack);
    }
}

static void end_thread(void *unused)
{
    (void)unused;
    dc_own_stacks_retire(NULL);
}

static pthread_key_t exit_key;

static void create_exit_key(void)
{
    pthread_key_create(&exit_key, end_thread);
}

/* Only for a thread whose start went unseen, as its end will. */
static void watch_for_exit(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (dc_own_stacks.sees_exit || DC_SYSCALL(SYS_gettid) == DC_SYSCALL(SYS_getpid))
        return;
    dc_own_stacks.sees_exit = true;
    pthread_once(&once, create_exit_key);
    pthread_setspecific(exit_key, &exit_key);
}

/* A handler that left by longjmp is known by its frame, which sooner or later is overwritten. */
static bool is_abandoned(const struct dc_own_stack *stack)
{
    return stack->keeper && (!dc_probe((uintptr_t)stack->keeper, sizeof *stack->keeper) ||
                             *stack->keeper != stack->keepers_value);
}

struct dc_own_stack *dc_own_stack_find(void)
{
    for (struct dc_own_stack *stack = dc_own_stacks.first; stack; stack = stack->next)
        if (!atomic_exchange(&stack->is_busy, true) ||
            (is_abandoned(stack) && __atomic_exchange_n(&stack->keeper, NULL, __ATOMIC_SEQ_CST))) {
            stack->caller = NULL;
            return dc_own_stacks.last_used = stack;
        }
    struct dc_own_stack *stack = dc_own_stack_new();
    if (!stack)
        dc_fatal(DC_NO_ROOM_MESSAGE);
    dc_own_stack_adopt(stack);
    watch_for_exit();
    return stack;
}

struct dc_own_stack *dc_own_stack_at(uintptr_t address)
{
    struct dc_own_stack *stack = dc_own_stacks.first;
    while (stack && address - dc_own_stack_bottom(stack) >= DC_OWN_STACK_SIZE)
        stack = stack->next;
    return stack;
}

uintptr_t dc_nearest_switch_below(uintptr_t address)
{
    uintptr_t nearest = 0;
    for (const struct dc_own_stack *stack = newest; stack; stack = stack->older) {
        uintptr_t left_at = __atomic_load_n(&stack->left_at, __ATOMIC_RELAXED);
        if (stack->is_busy && left_at <= address && !dc_own_stack_at((uintptr_t)stack))
            nearest = dc_max(nearest, left_at);
    }
    return nearest;
}

bool dc_own_stack_for_signals(void)
{
    struct dc_own_stack *stack = dc_own_stack_new();
    if (!stack)
        return false;
    stack_t setting = {.ss_sp = (void *)dc_own_stack_bottom(stack),
                       .ss_size = DC_OWN_STACK_SIZE - sizeof *stack};
    dc_own_stacks.for_signals = stack;
    if (DC_SYSCALL(SYS_sigaltstack, &setting) == 0)
        return true;
    dc_own_stacks.for_signals = NULL;
    dc_own_stack_release(stack);
    dc_own_stack_retire(stack);
    return false;
}

void dc_own_stacks_lend(void)
{
    for (struct dc_own_stack *stack = dc_own_stacks.first; stack; stack = stack->next)
        stack->vforks += stack->is_busy;
}

void dc_own_stacks_take_back(void)
{
    for (struct dc_own_stack *stack = dc_own_stacks.first; stack; stack = stack->next) {
        if (stack->vforks) {
            stack->vforks--;
        } else {
            stack->keeper = NULL;
            stack->caller = NULL;
            dc_own_stack_release(stack);
        }
    }
}

void dc_own_stacks_after_fork(void)
{
    retired_are_being_taken = false;
}
