/*
 * The kernel starts one handler for every signal, on a stack of defcheck's and with all signals
 * blocked. That handler moves the frame to where the kernel would have put it for the program.
 */
#ifndef DEFCHECK_INTERCEPT_SIGNALS_H
#define DEFCHECK_INTERCEPT_SIGNALS_H

#include "wrappers/intercept/machine.h"

#define DC_SA_RESTORER 0x04000000
#define DC_LAST_SIGNAL 64

typedef void dc_handler(int number, siginfo_t *info, void *context);

/* How many times a handler of the program's has been started. */
extern atomic_uintptr_t dc_signal_deliveries;

/* The kernel's struct sigaction, which is not libc's. */
struct dc_action {
    dc_handler *handler;
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask __attribute__((packed, aligned(4)));
};

static inline bool dc_is_function(dc_handler *handler)
{
    return (uintptr_t)handler > (uintptr_t)SIG_IGN;
}

static inline bool dc_is_ignored(const struct dc_action *action)
{
    return (uintptr_t)action->handler == (uintptr_t)SIG_IGN;
}

/* The mask that comes back when the handler returns. */
static inline uint64_t dc_mask_in(const ucontext_t *context)
{
    uint64_t mask;
    __builtin_memcpy(&mask, &context->uc_sigmask, sizeof mask);
    return mask;
}

static inline void dc_set_mask_in(ucontext_t *context, uint64_t mask)
{
    __builtin_memcpy(&context->uc_sigmask, &mask, sizeof mask);
}

static inline void dc_send_to_own_thread(const siginfo_t *info)
{
    DC_SYSCALL(SYS_rt_tgsigqueueinfo, DC_SYSCALL(SYS_getpid), DC_SYSCALL(SYS_gettid),
               info->si_signo, info);
}

/* actions.c: what the program asked for each signal */

enum dc_wrapping {
    DC_WRAP_NOTHING,
    DC_WRAP_HANDLERS,
    DC_WRAP_FATAL_SIGNALS_TOO,
};

/* May be called again, to wrap less. */
void dc_actions_start(enum dc_wrapping wrapping);
void dc_actions_after_fork(void);
void dc_actions_were_cleared(void);

/* Gives the kernel what it needs for the signal's action, or the action as it is. */
void dc_action_install(int number);
void dc_action_install_unwrapped(int number);

/* For a signal that is being delivered, so SA_RESETHAND takes effect. */
struct dc_action dc_action_take(int number);

bool dc_action_is_ignored(int number);

/* After libc set a handler unseen: takes it over, and returns the true name of `previous`. */
sighandler_t dc_handler_adopt(int number, sighandler_t previous);

/* delivery.c */

dc_handler dc_signal_delivered;

uintptr_t dc_frame_start_below(struct dc_frame frame, uintptr_t top);
struct dc_frame dc_frame_move(struct dc_frame frame, uintptr_t start);

/* The program's call that the signal interrupted, or NULL. */
struct dc_waiting_call *dc_interrupted_call(ucontext_t *context);

/* For a signal that the program is not to notice: the call that it interrupted is made again. */
void dc_signal_swallow(ucontext_t *context);

/* call-masks.c: the mask under which the signal came, if that is a waiting call's own. */
bool dc_mask_of_call(const struct dc_syscall *syscall, uint64_t *mask);

/* alternate-stack.c */

/* Gives the calling thread our stack for signals, and keeps the program's setting instead. */
void dc_alternate_stack_start(void);
bool dc_alternate_stack_is_ours(void);

/* Whether the address is in the program's alternate stack, as the kernel would judge it. */
bool dc_is_on_alternate_stack(uintptr_t stack_pointer);

/* What sigaltstack and sigreturn do. Returns 0 or -errno. */
long dc_alternate_stack_set(const stack_t *asked, uintptr_t stack_pointer);

/* Returns the program's setting, as a handler starts. */
stack_t dc_alternate_stack_enter(void);

/* cancellation.c: runs libc's handler of the signal that cancels a thread. */
#define DC_CANCEL_SIGNAL __SIGRTMIN
void dc_run_cancel_handler(dc_handler *handler, siginfo_t *info, ucontext_t *context,
                           const struct dc_own_stack *interrupted);
void dc_repeat_cancel_signal(void);

/* fatal.c */

bool dc_is_fatal_by_default(int number);

/* The handler must return afterwards, and the process then dies. */
void dc_die_of(const siginfo_t *info, ucontext_t *context);
void dc_fatal_signals_after_fork(void);

/* sigsys.c */

void dc_sigsys_start(void);

/* Whether the kernel's mask must leave SIGSYS open, whatever the program asks. */
static inline bool dc_sigsys_stays_open(void)
{
    return dc_trap_source != DC_TRAP_NONE && !dc_thread.trap_is_paused;
}

/* Whether the program has blocked the SIGSYS that is being delivered. */
bool dc_sigsys_is_blocked(const ucontext_t *context);

/* Keeps such a signal pending. */
void dc_sigsys_defer(const siginfo_t *info, ucontext_t *context);

void dc_sigsys_set_blocked(bool blocked);

#endif
