/* What the files that catch and perform the program's calls share. */
#ifndef DEFCHECK_INTERCEPT_H
#define DEFCHECK_INTERCEPT_H

#include "intercept/arch.h"
#include "runtime/stack/own-stacks.h"
#include "wrappers/backend/call.h"

#include <signal.h>
#include <ucontext.h>

/* How a call arrived. */
struct dc_caller {
    struct dc_own_stack *stack; /* on which it is checked */
    dc_register *registers;     /* at its syscall instruction; NULL at a stand-in */
    bool cancellable;           /* the stand-in is a cancellation point */
    bool was_made;
};

struct dc_thread {
    stack_t alternate_stack; /* as the program believes; the kernel has ours */
    void *exec_scratch;
    size_t exec_scratch_size;
    bool is_checked_above;  /* a stand-in has checked the call that libc is making */
    bool sigsys_blocked;    /* as the program believes */
    bool trap_is_paused;    /* and SIGSYS truly blocked, since one is pending */
    bool missed_cancel;     /* libc's signal came, perhaps on the way to a call, and did nothing */
    bool programs_dispatch; /* the program uses syscall user dispatch itself */
};

extern _Thread_local struct dc_thread dc_thread;

/* Checks and performs a call from a syscall instruction. Returns -errno on failure. */
long dc_catch_instruction(const struct dc_syscall *syscall, struct dc_caller *caller);

long dc_as_libc_failure(long result, unsigned style);

static inline long dc_as_libc_result(long result, unsigned style)
{
    return DC_LIKELY(!dc_failed(result)) ? result : dc_as_libc_failure(result, style);
}

/* Makes the call as it stands, with the program's stack pointer and under its seccomp filters. */
long dc_perform(const struct dc_syscall *syscall, void *caller);

/* The same, but never as a cancellation point. */
long dc_program_call(const struct dc_syscall *syscall);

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

dc_syscall_performer dc_perform_set_dispatch;

/* For exec, which passes on the mask and the ignored signals. */
dc_syscall_performer dc_perform_with_true_signals;

/* Gives up the stacks that defcheck keeps for the thread, and ends it. */
dc_syscall_performer dc_perform_thread_exit;

/* If set, it is given every call first. */
extern dc_syscall_performer *_Atomic dc_overriding_performer;

/* The call's own performer. */
dc_syscall_performer dc_perform_as_usual;
bool dc_is_special_call(long number);

/* Whichever of those two applies. */
dc_syscall_performer dc_perform_unchecked;

/* Syscall instructions */

enum dc_trap_source {
    DC_TRAP_NONE,
    DC_TRAP_DISPATCH,
    DC_TRAP_FILTER,
    DC_TRAP_INHERITED, /* an ancestor's filter, which traps nothing here but by coincidence */
};

extern enum dc_trap_source dc_trap_source;
extern bool dc_libc_is_diverted;

/* Whether some thread may lack thread-local storage of libc's, or share another's. */
extern bool dc_has_unwatched_thread __attribute__((visibility("hidden")));

static inline bool dc_has_trap(void)
{
    return dc_trap_source == DC_TRAP_DISPATCH || dc_trap_source == DC_TRAP_FILTER;
}

/* Whether the calls inside libc are caught, in either way. */
static inline bool dc_libc_is_trapped(void)
{
    return dc_libc_is_diverted || dc_has_trap();
}

/* These return NULL, or why they did nothing. */
const char *dc_diversion_start(bool looks_at_executable);
const char *dc_trap_start(bool is_traced);

/* Whether dc_trap_start would set one, as far as can be told beforehand. */
bool dc_trap_is_likely(bool is_traced);

/* False unless dc_diversion_start has looked. */
bool dc_executable_has_syscalls(void);

void dc_trap_arm_thread(void);

/* Whether a bare syscall instruction of the calling thread would raise our signal. */
bool dc_dispatch_is_armed(void);

/* For the calling thread. False if the kernel has no syscall user dispatch. */
bool dc_dispatch_disarm(void);

bool dc_is_trap(const siginfo_t *info);

/* In the handler of such a SIGSYS. If it returns, the handler must return too. */
void dc_catch_trapped(siginfo_t *info, ucontext_t *context);

extern const char dc_exempt_start[] __asm__("__start_defcheck_exempt")
    __attribute__((visibility("hidden")));
extern const char dc_exempt_end[] __asm__("__stop_defcheck_exempt")
    __attribute__((visibility("hidden")));

#endif
