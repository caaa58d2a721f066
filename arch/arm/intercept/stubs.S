/* The calls and jumps that C cannot make. machine.h and machine.c describe each. */
#include "base/arch-assembly.h"
#include "runtime/stack/own-stacks.h"

#include <sys/syscall.h>

/* From the start of a signal frame to its r0: a siginfo_t, then the head of a ucontext_t. */
#define FRAME_REGISTERS 160

/* Offsets among the saved registers. */
#define SP 52
#define LR 56
#define PC 60
#define STATUS 64
#define REGISTERS_SIZE 72

	.fpu vfpv3-d16

/* Loads the struct dc_syscall at r0. */
.macro load_call
	ldr r7, [r0]
	ldmib r0, {r0-r5}
.endm

	.section defcheck_exempt, "ax", %progbits
	.balign 4

function dc_call_as_program
	.fnstart
	save {r4-r8, lr}
	.movsp r8
	mov r8, sp
	mov r6, r1
	load_call
	ldr sp, [r6]
label dc_call_waits
	svc 0
label dc_call_was_made
	mov sp, r8
	pop {r4-r8, pc}
end dc_call_as_program

function dc_last_call
	.fnstart
	.cantunwind
	mov r6, r1
	load_call
	ldr sp, [r6, #DC_STACK_LEFT_AT]
	mov ip, #0
	dmb ish
	str ip, [r6, #DC_STACK_IS_BUSY]
	svc 0
	udf 0
end dc_last_call

function dc_clone_as_program
	.fnstart
	save {r4-r8, lr}
	mov r6, r1
	load_call
	svc 0
	cmp r0, #0
	beq begin_child
	pop {r4-r8, pc}
end dc_clone_as_program

begin_child:
	.fnstart
	.cantunwind
	mov sp, r6
	mov r0, r6
	bl dc_child_enter
	.fnend

/* Unwinders look just before a return address, and debuggers know these instructions. */
	.fnstart
	.save {r0-r15}
	.pad #FRAME_REGISTERS
	nop
function dc_signal_return
	mov r7, #SYS_rt_sigreturn
	svc 0
	udf 0
end dc_signal_return

	.text
	.balign 4

/* The trampoline has pushed lr, which now points at the address after the svc. */
function dc_diverted_entry
	.fnstart
	.save {r0-r15}
	sub sp, #REGISTERS_SIZE - 4
	stm sp, {r0-r12}
	add r0, sp, #REGISTERS_SIZE
	ldr r1, [sp, #REGISTERS_SIZE - 4]
	bic lr, #1
	ldr r2, [lr]
	mrs r3, apsr
	add ip, sp, #SP
	stm ip, {r0-r3}
	.movsp r4
	mov r4, sp
	/* libc keeps values in these across a syscall, and uses no others that a call may change. */
	vpush {d0-d7}
	mov r5, sp
	bic sp, #7
	mov r0, r4
	bl dc_leave_programs_stack
	str r0, [r4]
	mov sp, r5
	vpop {d0-d7}
leave_registers:
	ldr r0, [sp, #STATUS]
	msr apsr_nzcvq, r0
	ldr r0, [sp, #PC]
	str r0, [sp, #REGISTERS_SIZE - 4]
	ldr lr, [sp, #LR]
	ldm sp, {r0-r12}
	add sp, #REGISTERS_SIZE - 4
	pop {pc}
end dc_diverted_entry

/* The site has pushed ip and lr. r4 points at the request, and r3 takes the result. */
function dc_request_entry
	.fnstart
	.save {r0-r15}
	sub sp, #REGISTERS_SIZE - 8
	stm sp, {r0-r12}
	add r0, sp, #REGISTERS_SIZE
	ldr r1, [sp, #REGISTERS_SIZE - 4]
	add ip, sp, #SP
	stm ip, {r0, r1, lr}
	.movsp r4
	mov r4, sp
	vpush {d0-d7}
	vmrs r6, fpscr
	mov r5, sp
	bic sp, #7
	mov r0, r4
	bl dc_serve_request_of
	vmsr fpscr, r6
	mov sp, r5
	vpop {d0-d7}
	ldr lr, [sp, #PC]
	ldm sp, {r0-r12}
	add sp, #REGISTERS_SIZE - 8
	bx lr
end dc_request_entry

function dc_enter_frame
	.fnstart
	.cantunwind
	mov sp, r2
	ldr lr, 2f
1:	add lr, pc, lr
	bx r1
2:	.word dc_signal_return - (1b + 8)
end dc_enter_frame

/* The registers lie just below the stack pointer that they hold. */
function dc_resume
	.fnstart
	.cantunwind
	mov sp, r0
	mov r0, #0
	dmb ish
	str r0, [r1, #DC_STACK_IS_BUSY]
	b leave_registers
end dc_resume
