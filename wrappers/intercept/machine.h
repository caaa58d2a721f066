/* What catching calls needs of an architecture. Each has its own machine.c and stubs.S. */
#ifndef DEFCHECK_INTERCEPT_MACHINE_H
#define DEFCHECK_INTERCEPT_MACHINE_H

#include "intercept.h"

/* machine.c */

/* Learns what calls need to know of the processor and the kernel. */
void dc_machine_start(void);

dc_register *dc_machine_registers(ucontext_t *context);
struct dc_syscall dc_machine_syscall(const dc_register *registers);

/* Sets a signal's context to where a caught call returns, or to just before it is made. */
void dc_machine_show_call(ucontext_t *context, const dc_register *registers, bool was_made);

/* A signal frame, from the stack pointer that its handler starts with. */
struct dc_frame {
    uintptr_t start, end;
    siginfo_t *info;
    ucontext_t *context;
};

struct dc_frame dc_machine_frame(siginfo_t *info, ucontext_t *context);

/* Whether a handler whose frame address (DWARF's CFA) is this was started by the kernel. */
bool dc_machine_is_kernels_frame(uintptr_t address, siginfo_t *info, ucontext_t *context);

/* Mends a frame that has been copied by that many bytes. */
void dc_machine_frame_moved(ucontext_t *context, uintptr_t distance);

/* False if the trap has been dealt with, and its handler only has to return. */
bool dc_machine_enter_trap(const siginfo_t *info, ucontext_t *context);

/* Releases the stack that holds the frame. If it returns, the handler must return too. */
void dc_machine_leave_trap(ucontext_t *context, struct dc_own_stack *stack);

/* Releases the stack, and goes on in a child where its parent made the call. */
_Noreturn void dc_machine_resume_child(dc_register *registers, struct dc_own_stack *stack);

/* stubs.S */

/* Where trampolines lead. It saves the registers, and calls dc_catch_diverted on a stack of ours.
 */
void dc_diverted_entry(void);
dc_stack_work dc_catch_diverted;

/* If the thread is foreign, it makes the call and leaves the result among the registers. */
bool dc_call_if_foreign(dc_register *registers);

/* Where Valgrind's request sequence leads. It keeps every register but the result's. */
void dc_request_entry(void);

/* While the call waits, the register DC_WAITING_CALL points here. */
struct dc_waiting_call {
    uintptr_t stack_pointer;
    const struct dc_syscall *syscall;
    volatile bool must_restart;
};

/* Not trapped but, unlike dc_kernel_call, subject to the program's own seccomp filters. */
long dc_call_as_program(const struct dc_syscall *syscall, struct dc_waiting_call *waiting);

/* Its only instructions that run with the program's stack pointer. */
extern const char dc_call_waits[] __attribute__((visibility("hidden")));
extern const char dc_call_was_made[] __attribute__((visibility("hidden")));

/* The child moves to `start`, as its stack pointer, and calls dc_child_enter with it. */
long dc_clone_as_program(const struct dc_syscall *syscall, void *start);
_Noreturn void dc_child_enter(void *start);

/* Releases the stack that it runs on, and makes a call that does not return. */
_Noreturn void dc_last_call(const struct dc_syscall *syscall, struct dc_own_stack *stack);

/* Calls function(argument) as the kernel calls the handler of the frame that starts there. */
_Noreturn void dc_enter_frame(void *argument, void (*function)(void *), uintptr_t start);

void dc_signal_return(void);

#endif
