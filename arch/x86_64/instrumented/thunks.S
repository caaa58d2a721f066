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

.macro thunk name
	.globl __defcheck_\name
	.type __defcheck_\name, @function
	.p2align 4
__defcheck_\name:
	.cfi_startproc
	.irp register, %rdi, %rsi, %rdx, %rcx, %r8, %r9, %r10
	save \register
	.endr
	call dc_cold_\name
	.irp register, %r10, %r9, %r8, %rcx, %rdx, %rsi, %rdi
	restore \register
	.endr
	ret
	.cfi_endproc
	.size __defcheck_\name, . - __defcheck_\name
.endm

	.text
#define THUNK(name) thunk name;
DC_COLD_HOOKS(THUNK)

	.section .note.GNU-stack, "", @progbits
