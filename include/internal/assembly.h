/* What the files of assembly share. */
// clang-format off
.macro function name
	.globl \name
	.hidden \name
	.type \name, %function
\name:
.endm

.macro label name
	.globl \name
	.hidden \name
\name:
.endm

#ifdef __x86_64__
.macro end name
	.cfi_endproc
	.size \name, . - \name
.endm

.macro save register
	push \register
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset \register, 0
.endm

.macro restore register
	pop \register
	.cfi_adjust_cfa_offset -8
	.cfi_restore \register
.endm
#else
	.syntax unified
	.arm

.macro end name
	.fnend
	.size \name, . - \name
.endm

.macro save registers:vararg
	.save \registers
	push \registers
.endm
#endif

	.pushsection .note.GNU-stack, "", %progbits
	.popsection
