/* Adapts clang's preserve_most convention, which keeps rare calls cheap for the caller, to C. */
#include "runtime/shadow/checked-abi.h"

.macro save register
	push \register
	.cfi_adjust_cfa_offset 8
.endm

.macro restore register
	pop \register
	.cfi_adjust_cfa_offset -8
.endm

/* Above the saved registers and the return address. Reading more than were passed does no harm. */
#define ARGUMENT(index) 64 + 8 * index(%rsp)

.macro call_hook name
	mov ARGUMENT(0), %rdi
	mov ARGUMENT(1), %rsi
	mov ARGUMENT(2), %rdx
	mov ARGUMENT(3), %rcx
	call dc_cold_\name
.endm

.macro call_script name
	mov ARGUMENT(0), %rdi
	lea ARGUMENT(1), %rsi
	call dc_follow_script
.endm

.macro thunk name, body
	.globl __defcheck_\name
	.type __defcheck_\name, @function
	.p2align 4
__defcheck_\name:
	.cfi_startproc
	.irp register, %rdi, %rsi, %rdx, %rcx, %r8, %r9, %r10
	save \register
	.endr
	\body \name
	.irp register, %r10, %r9, %r8, %rcx, %rdx, %rsi, %rdi
	restore \register
	.endr
	ret
	.cfi_endproc
	.size __defcheck_\name, . - __defcheck_\name
.endm

	.text
#define THUNK(name) thunk name, call_hook;
DC_COLD_HOOKS(THUNK)
	thunk follow, call_script

	.section .note.GNU-stack, "", @progbits
