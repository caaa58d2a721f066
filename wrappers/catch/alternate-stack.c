/* Alternate signal stacks, which programs size for their own handlers and not for checks. */
#include "machine.h"

#include <errno.h>
#include <unistd.h>

#define SPARE_STACK_SIZE ((size_t)256 << 10)
#define KERNELS_LEAST_SIZE 2048
#define STACK_ALIGNMENT 16

/* A call whose checks run on the spare stack. */
struct excursion {
    const struct dc_syscall *syscall;
    dc_syscall_performer *perform;
    void *context;
    uintptr_t left_at;
    uint64_t mask;
};

/* Off the alternate stack, the kernel would start the next handler on top of the running one. */
static void hold_signals(uint64_t *mask)
{
    uint64_t blocked = ~(DC_SIGNAL_BIT(SIGSYS) | DC_SIGNAL_BIT(SIGSEGV) | DC_SIGNAL_BIT(SIGBUS));
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, &blocked, mask, DC_MASK_SIZE);
}

static void restore_signals(const uint64_t *mask)
{
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, mask, NULL, DC_MASK_SIZE);
}

static long perform_with_signals(void *argument)
{
    struct excursion *excursion = argument;
    restore_signals(&excursion->mask);
    long result = excursion->perform(excursion->syscall, excursion->context);
    hold_signals(&excursion->mask);
    return result;
}

static long perform_on_own_stack(const struct dc_syscall *syscall, void *argument)
{
    struct excursion *excursion = argument;
    uintptr_t unused;
    excursion->syscall = syscall;
    return dc_call_on_stack(excursion, perform_with_signals,
                            dc_round_down(excursion->left_at, STACK_ALIGNMENT), &unused);
}

static long wrap(void *argument)
{
    const struct excursion *excursion = argument;
    return dc_wrap_syscall(excursion->syscall, perform_on_own_stack, argument);
}

long dc_wrap_on_spare_stack(const struct dc_syscall *syscall, dc_syscall_performer *perform,
                            void *context)
{
    struct excursion excursion = {.syscall = syscall, .perform = perform, .context = context};
    hold_signals(&excursion.mask);
    void *stack = dc_thread.spare_stack ? dc_thread.spare_stack : dc_pages_map(SPARE_STACK_SIZE);
    dc_thread.spare_stack = NULL;
    long result = stack ? dc_call_on_stack(&excursion, wrap, (uintptr_t)stack + SPARE_STACK_SIZE,
                                           &excursion.left_at)
                        : perform_with_signals(&excursion);
    if (dc_thread.spare_stack)
        dc_pages_unmap(dc_thread.spare_stack, SPARE_STACK_SIZE);
    dc_thread.spare_stack = stack;
    restore_signals(&excursion.mask);
    return result;
}

/* A handler that makes a syscall needs a second signal frame, for the trap. */
static bool is_too_small(const stack_t *stack)
{
    size_t frame = dc_max(sysconf(_SC_MINSIGSTKSZ), KERNELS_LEAST_SIZE);
    return !(stack->ss_flags & SS_DISABLE) && stack->ss_size >= KERNELS_LEAST_SIZE &&
           stack->ss_size < 2 * frame + KERNELS_LEAST_SIZE && dc_owns_memory();
}

static void release_substitute(void)
{
    if (dc_thread.asked_size && dc_owns_memory())
        dc_pages_unmap((void *)dc_thread.alternate_stack, dc_thread.alternate_size);
    dc_thread.asked_size = 0;
}

/* The kernel judges by the stack pointer whether the stack is in use: show it the program's. */
static long call_as_program(const struct dc_syscall *syscall, ucontext_t *trapped)
{
    if (!trapped)
        return dc_program_call(syscall);
    uint64_t all = UINT64_MAX;
    uint64_t mask = 0;
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, &all, &mask, DC_MASK_SIZE);
    long result = dc_program_call_at(syscall, dc_machine_stack_pointer(trapped));
    /* Leaving the trap by sigreturn sets the stack that its frame holds. */
    if (result == 0 && syscall->registers[0])
        trapped->uc_stack = *(const stack_t *)syscall->registers[0];
    restore_signals(&mask);
    return result;
}

static void remember(const stack_t *asked, const stack_t *given)
{
    release_substitute();
    dc_thread.alternate_stack = (uintptr_t)given->ss_sp;
    dc_thread.alternate_size = given->ss_flags & SS_DISABLE ? 0 : given->ss_size;
    if (given->ss_sp != asked->ss_sp) {
        dc_thread.asked_stack = asked->ss_sp;
        dc_thread.asked_size = asked->ss_size;
    }
}

static long perform_sigaltstack(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    stack_t asked = {.ss_flags = SS_DISABLE};
    if (r[0] && !dc_read_safely(&asked, r[0], sizeof asked))
        return -EFAULT;
    stack_t given = asked;
    void *substitute = is_too_small(&asked) ? dc_pages_map(SPARE_STACK_SIZE) : NULL;
    if (substitute) {
        given.ss_sp = substitute;
        given.ss_size = SPARE_STACK_SIZE;
    }
    struct dc_syscall changed = *syscall;
    changed.registers[0] = r[0] ? (long)&given : 0;
    long result = call_as_program(&changed, ((struct dc_caller *)caller)->trapped);
    if (result != 0) {
        if (substitute)
            dc_pages_unmap(substitute, SPARE_STACK_SIZE);
        return result;
    }
    stack_t *old = (stack_t *)r[1];
    if (old && dc_thread.asked_size && (uintptr_t)old->ss_sp == dc_thread.alternate_stack) {
        old->ss_sp = dc_thread.asked_stack;
        old->ss_size = dc_thread.asked_size;
    }
    if (r[0])
        remember(&asked, &given);
    return 0;
}

static void release_stacks(void)
{
    if (dc_thread.spare_stack)
        dc_pages_unmap(dc_thread.spare_stack, SPARE_STACK_SIZE);
    dc_thread.spare_stack = NULL;
    if (dc_thread.asked_size &&
        DC_SYSCALL(SYS_sigaltstack, &(stack_t){.ss_flags = SS_DISABLE}) == 0)
        release_substitute();
}

long dc_perform_thread_exit(const struct dc_syscall *syscall, void *caller)
{
    if (dc_owns_memory())
        release_stacks();
    return dc_perform(syscall, caller);
}

DC_PERFORMS(SYS_sigaltstack, perform_sigaltstack);
