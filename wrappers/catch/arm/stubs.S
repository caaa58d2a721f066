/* The calls and jumps that C cannot make. catch.h and machine.c describe each. */
#include <sys/syscall.h>

/* From the start of a signal frame to its r0: a siginfo_t, then the head of a ucontext_t. */
#define FRAME_REGISTERS 160

	.syntax unified
	.arm

.macro function name
	.globl \name
	.hidden \name
	.type \name, %function
\name:
.endm

.macro end name
	.fnend
	.size \name, . - \name
.endm

.macro save registers:vararg
	.save \registers
	push \registers
.endm

/* Loads the struct dc_syscall at r0. */
.macro load_call
	ldr r7, [r0]
	ldmib r0, {r0-r5}
.endm

/* Copies `size` bytes, a multiple of 4, through r3 and ip. */
.macro copy to, from, size
	mov ip, \size
9:	subs ip, ip, #4
	ldr r3, [\from, ip]
	str r3, [\to, ip]
	bgt 9b
.endm

	.section defcheck_exempt, "ax", %progbits
	.balign 4

function dc_program_call
	.fnstart
	save {r4, r5, r7, lr}
	load_call
	svc 0
	pop {r4, r5, r7, pc}
end dc_program_call

function dc_program_call_at
	.fnstart
	save {r4-r8, lr}
	.movsp r6
	mov r6, sp
	mov sp, r1
	load_call
	svc 0
	mov sp, r6
	pop {r4-r8, pc}
end dc_program_call_at

function dc_clone_on_new_stack
	.fnstart
	save {r4, r5, r7, lr}
	load_call
	svc 0
	cmp r0, #0
	beq begin_child
	pop {r4, r5, r7, pc}
end dc_clone_on_new_stack

begin_child:
	.fnstart
	.cantunwind
	mov r0, sp
	bic r1, r0, #7
	mov sp, r1
	bl dc_child_enter
	.fnend

function dc_clone_on_same_stack
	.fnstart
	save {r4-r8, lr}
	mov r6, r1
	sub r8, r2, sp
	copy r6, sp, r8
	load_call
	svc 0
	cmp r0, #0
	beq 1f
	copy sp, r6, r8
1:	pop {r4-r8, pc}
end dc_clone_on_same_stack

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

function dc_call_on_stack
	.fnstart
	save {r4, lr}
	.movsp r4
	mov r4, sp
	str r4, [r3]
	mov sp, r2
	blx r1
	mov sp, r4
	pop {r4, pc}
end dc_call_on_stack

function dc_resume
	.fnstart
	.cantunwind
	mov sp, r0
	pop {r0-r12, lr}
	pop {pc}
end dc_resume

	.section .note.GNU-stack, "", %progbits
