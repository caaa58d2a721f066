/* The registers of a trapped call. Each architecture has its own machine.c and stubs.S. */
#ifndef DEFCHECK_CATCH_MACHINE_H
#define DEFCHECK_CATCH_MACHINE_H

#include "catch.h"

/* What a child on a new stack needs to go on where its parent made the call. */
struct dc_resume_point {
#ifdef __x86_64__
    gregset_t registers;
#else
    unsigned long registers[15]; /* r0 to r12, lr and pc */
#endif
};

/* Fills `syscall`; false if the trap has been dealt with and there is nothing to check. */
bool dc_machine_enter(const siginfo_t *info, ucontext_t *context, struct dc_syscall *syscall);

/* Hands `result` to the trapped code. If it returns, the handler must return too. */
void dc_machine_leave(ucontext_t *context, long result);

uintptr_t dc_machine_stack_pointer(const ucontext_t *context);

/* Where the signal frame that holds `context` ends. */
uintptr_t dc_machine_frame_end(const ucontext_t *context);

/* Whether a new thread's TLS register would point at one of libc's threads. */
bool dc_machine_is_libc_thread(uintptr_t tls);

/* `point` must end at `stack_pointer`. */
void dc_machine_prepare_child(struct dc_resume_point *point, const ucontext_t *context,
                              uintptr_t stack_pointer);
_Noreturn void dc_machine_resume_child(const struct dc_resume_point *point);

#endif
