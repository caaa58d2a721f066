/* What the files that catch and perform the program's calls share. */
#ifndef DEFCHECK_CATCH_H
#define DEFCHECK_CATCH_H

#include "internal/call.h"

#include <signal.h>
#include <ucontext.h>

/* How a call arrived. */
struct dc_caller {
    ucontext_t *trapped; /* NULL at a stand-in */
    bool cancellable;    /* the stand-in is a cancellation point */
};

struct dc_thread {
    uintptr_t alternate_stack; /* as the kernel has it */
    size_t alternate_size;
    void *asked_stack; /* what the program gave, if it was too small to use */
    size_t asked_size;
    void *spare_stack;
    void *exec_scratch;
    size_t exec_scratch_size;
    bool is_checked_above;  /* a stand-in has checked the call that libc is making */
    bool sigsys_blocked;    /* as the program believes */
    bool programs_dispatch; /* the program uses syscall user dispatch itself */
};

extern _Thread_local struct dc_thread dc_thread;

/* The kernel's struct sigaction, which is not libc's. */
struct dc_action {
    void (*handler)(int, siginfo_t *, void *);
    unsigned long flags;
    void (*restorer)(void);
    uint32_t mask[2];
};

#define DC_SA_RESTORER 0x04000000
#define DC_SS_AUTODISARM (1U << 31)
#define DC_MASK_SIZE sizeof(uint64_t)
#define DC_SIGNAL_BIT(number) ((uint64_t)1 << ((number) - 1))

/* Checks and performs a call. Returns -errno on failure. */
long dc_catch_trapped(const struct dc_syscall *syscall, ucontext_t *trapped);

long dc_as_libc_failure(long result, unsigned style);

static inline long dc_as_libc_result(long result, unsigned style)
{
    return DC_LIKELY(!dc_failed(result)) ? result : dc_as_libc_failure(result, style);
}

/* Makes the call as it stands. */
long dc_perform(const struct dc_syscall *syscall, void *caller);

#define DC_SYSCALL_LIMIT 512

struct dc_special_call {
    long number;
    dc_syscall_performer *perform;
};

/* Has `function` make a call that needs more than that. Its context is a struct dc_caller. */
#define DC_PERFORMS(number, function)                                         \
    _Static_assert((number) < DC_SYSCALL_LIMIT, "the table has room for it"); \
    static const struct dc_special_call special_##number                      \
        __attribute__((section("defcheck_performers"), used)) = {number, function}

void dc_performers_start(void);

dc_syscall_performer dc_perform_clone, dc_perform_with_true_mask, dc_perform_set_dispatch;

/* For exec, which passes on the mask and the ignored signals. */
dc_syscall_performer dc_perform_with_true_signals;

/* The trap */

enum dc_trap_source {
    DC_TRAP_NONE,
    DC_TRAP_DISPATCH,
    DC_TRAP_FILTER,
    DC_TRAP_INHERITED, /* an ancestor's filter, which traps nothing here but by coincidence */
};

extern enum dc_trap_source dc_trap_source;

static inline bool dc_libc_is_trapped(void)
{
    return dc_trap_source == DC_TRAP_DISPATCH || dc_trap_source == DC_TRAP_FILTER;
}

void dc_trap_start(void);
void dc_trap_arm_thread(void);
void dc_trap_install_handler(void);

/* For the calling thread. False if the kernel has no syscall user dispatch. */
bool dc_dispatch_disarm(void);

/* Handles traps on the alternate stack from now on. */
void dc_trap_leave_stacks_alone(void);

/* Signals */

void dc_handlers_start(void);

/* After libc set a handler unseen: takes it over, and returns the true name of `previous`. */
sighandler_t dc_handler_adopt(int number, sighandler_t previous);

void dc_sigsys_start(void);
void dc_sigsys_after_fork(void);

/* What the program asked for SIGSYS while the trap has it. */
extern struct dc_action dc_programs_sigsys;

/* Gives the program a SIGSYS that is not the trap's. */
void dc_sigsys_forward(siginfo_t *info, ucontext_t *context);

/* Whether a SIGSYS waits for the program to unblock it. */
extern atomic_bool dc_sigsys_is_held;

void dc_sigsys_set_blocked(bool blocked);
void dc_run_handler(void (*handler)(int, siginfo_t *, void *), siginfo_t *info, ucontext_t *context,
                    int number);

/* Whether the thread runs on an alternate stack with too little room left to check a call. */
static inline bool dc_stack_is_cramped(void)
{
    enum {
        ROOM_FOR_CHECKS = 32 * 1024,
    };
    uintptr_t room = (uintptr_t)__builtin_dwarf_cfa() - dc_thread.alternate_stack;
    return room < dc_thread.alternate_size && room < ROOM_FOR_CHECKS;
}

long dc_wrap_on_spare_stack(const struct dc_syscall *syscall, dc_syscall_performer *perform,
                            void *context);

/* dc_wrap_syscall, on a stack that has room for it. */
static inline long dc_wrap(const struct dc_syscall *syscall, dc_syscall_performer *perform,
                           void *context)
{
    if (DC_UNLIKELY(dc_stack_is_cramped()))
        return dc_wrap_on_spare_stack(syscall, perform, context);
    return dc_wrap_syscall(syscall, perform, context);
}

/* Gives up the stacks that defcheck keeps for the thread, and ends it. */
dc_syscall_performer dc_perform_thread_exit;

/* Processes */

/* False in a child that runs in its parent's memory, as after vfork. */
bool dc_owns_memory(void);

/* Assembly, in the folder of each architecture */

extern const char dc_exempt_start[] __asm__("__start_defcheck_exempt")
    __attribute__((visibility("hidden")));
extern const char dc_exempt_end[] __asm__("__stop_defcheck_exempt")
    __attribute__((visibility("hidden")));

/* Not trapped but, unlike dc_kernel_call, subject to the program's own seccomp filters. */
long dc_program_call(const struct dc_syscall *syscall);

/* The same with another stack pointer, which is not written through. Signals must be blocked. */
long dc_program_call_at(const struct dc_syscall *syscall, uintptr_t stack_pointer);

/* The child calls dc_child_enter with its stack pointer. */
long dc_clone_on_new_stack(const struct dc_syscall *syscall);
_Noreturn void dc_child_enter(void *stack_pointer);

/* Keeps the stack below `end` in `copy` while the child runs on it. */
long dc_clone_on_same_stack(const struct dc_syscall *syscall, void *copy, uintptr_t end);

/* Runs function(argument) on the stack below `top`; the stack below `*left_at` is free meanwhile.
 */
long dc_call_on_stack(void *argument, long (*function)(void *), uintptr_t top, uintptr_t *left_at);

void dc_signal_return(void);

#endif
