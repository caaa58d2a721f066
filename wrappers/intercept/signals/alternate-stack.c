/* The program's alternate signal stack, which the kernel never learns of. */
#include "signals.h"

#include "runtime/shadow/addressable.h"

#include <errno.h>

#define AUTODISARM (1U << 31)
#define KERNELS_LEAST_SIZE 2048

void dc_alternate_stack_start(void)
{
    stack_t programs = {.ss_flags = SS_DISABLE};
    DC_SYSCALL(SYS_sigaltstack, NULL, &programs);
    dc_thread.alternate_stack = programs;
    dc_own_stack_for_signals();
}

bool dc_alternate_stack_is_ours(void)
{
    stack_t current;
    return dc_own_stacks.for_signals && DC_SYSCALL(SYS_sigaltstack, NULL, &current) == 0 &&
           (uintptr_t)current.ss_sp == dc_own_stack_bottom(dc_own_stacks.for_signals);
}

bool dc_is_on_alternate_stack(uintptr_t stack_pointer)
{
    const stack_t *stack = &dc_thread.alternate_stack;
    return !(stack->ss_flags & AUTODISARM) &&
           stack_pointer - (uintptr_t)stack->ss_sp - 1 < stack->ss_size;
}

long dc_alternate_stack_set(const stack_t *asked, uintptr_t stack_pointer)
{
    unsigned mode = asked->ss_flags & ~AUTODISARM;
    if (dc_is_on_alternate_stack(stack_pointer))
        return -EPERM;
    if (mode != 0 && mode != SS_ONSTACK && mode != SS_DISABLE)
        return -EINVAL;
    if (mode != SS_DISABLE && asked->ss_size < KERNELS_LEAST_SIZE)
        return -ENOMEM;
    dc_thread.alternate_stack =
        mode == SS_DISABLE ? (stack_t){.ss_flags = asked->ss_flags} : *asked;
    return 0;
}

stack_t dc_alternate_stack_enter(void)
{
    stack_t setting = dc_thread.alternate_stack;
    if (setting.ss_flags & AUTODISARM)
        dc_thread.alternate_stack = (stack_t){.ss_flags = SS_DISABLE};
    return setting;
}

static stack_t setting_seen_from(uintptr_t stack_pointer)
{
    stack_t setting = dc_thread.alternate_stack;
    setting.ss_flags &= AUTODISARM;
    if (!setting.ss_size)
        setting.ss_flags |= SS_DISABLE;
    else if (dc_is_on_alternate_stack(stack_pointer))
        setting.ss_flags |= SS_ONSTACK;
    return setting;
}

static long perform_sigaltstack(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (!dc_own_stacks.for_signals)
        dc_alternate_stack_start();
    stack_t asked;
    if (!dc_alternate_stack_is_ours() || (r[0] && !dc_read_safely(&asked, r[0], sizeof asked)))
        return dc_perform(syscall, caller);

    uintptr_t stack_pointer = ((const struct dc_caller *)caller)->stack->left_at;
    stack_t old = setting_seen_from(stack_pointer);
    long result = r[0] ? dc_alternate_stack_set(&asked, stack_pointer) : 0;
    if (result != 0)
        return result;
    /* As a query, the call still meets the program's filters and the kernel's tests. */
    struct dc_syscall query = *syscall;
    query.registers[0] = 0;
    result = dc_perform(&query, caller);
    if (result == 0 && r[1])
        *(stack_t *)r[1] = old;
    return result;
}

DC_PERFORMS(SYS_sigaltstack, perform_sigaltstack);
