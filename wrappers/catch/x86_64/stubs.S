/* The calls and jumps that C cannot make. catch.h and machine.c describe each. */
#include <sys/syscall.h>

/* Offsets in a gregset_t, and of that in a ucontext_t. */
#define R8 0
#define R9 8
#define R10 16
#define R11 24
#define R12 32
#define R13 40
#define R14 48
#define R15 56
#define RDI 64
#define RSI 72
#define RBP 80
#define RBX 88
#define RDX 96
#define RAX 104
#define RCX 112
#define RSP 120
#define RIP 128
#define FLAGS 136
#define CONTEXT_REGISTERS 40

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_OP_deref 0x06
#define RSP_PLUS(offset) 0x77, ((offset) & 0x7f) | 0x80, (offset) >> 7

.macro function name
	.globl \name
	.hidden \name
	.type \name, @function
\name:
.endm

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

/* Loads the struct dc_syscall at rdi. */
.macro load_call
	mov (%rdi), %rax
	mov 16(%rdi), %rsi
	mov 24(%rdi), %rdx
	mov 32(%rdi), %r10
	mov 40(%rdi), %r8
	mov 48(%rdi), %r9
	mov 8(%rdi), %rdi
.endm

/* Tells unwinders that the caller's registers are in the gregset_t at rsp + base. */
.macro caller_is_saved_at base
	.cfi_escape DW_CFA_def_cfa_expression, 4, RSP_PLUS(\base + RSP), DW_OP_deref
	.set dwarf_number, 0
	.irp offset, RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, R8, R9, R10, R11, R12, R13, R14, R15, RIP
	.cfi_escape DW_CFA_expression, dwarf_number, 3, RSP_PLUS(\base + \offset)
	.set dwarf_number, dwarf_number + 1
	.endr
.endm

	.section defcheck_exempt, "ax", @progbits

function dc_program_call
	.cfi_startproc
	load_call
	syscall
	ret
end dc_program_call

function dc_program_call_at
	.cfi_startproc
	save %rbx
	mov %rsp, %rbx
	.cfi_def_cfa_register %rbx
	mov %rsi, %rsp
	load_call
	syscall
	mov %rbx, %rsp
	.cfi_def_cfa_register %rsp
	restore %rbx
	ret
end dc_program_call_at

function dc_i386_call
	.cfi_startproc
	save %rbx
	save %rbp
	mov RAX(%rdi), %rax
	mov RBX(%rdi), %rbx
	mov RCX(%rdi), %rcx
	mov RDX(%rdi), %rdx
	mov RSI(%rdi), %rsi
	mov RBP(%rdi), %rbp
	mov RDI(%rdi), %rdi
	int $0x80
	restore %rbp
	restore %rbx
	ret
end dc_i386_call

function dc_clone_on_new_stack
	.cfi_startproc
	load_call
	syscall
	test %rax, %rax
	jz 1f
	ret
1:	.cfi_undefined %rip
	mov %rsp, %rdi
	and $-16, %rsp
	call dc_child_enter
	ud2
end dc_clone_on_new_stack

function dc_clone_on_same_stack
	.cfi_startproc
	save %rbx
	save %rbp
	mov %rdi, %rax
	mov %rsi, %rbx
	mov %rdx, %rbp
	sub %rsp, %rbp
	mov %rbx, %rdi
	mov %rsp, %rsi
	mov %rbp, %rcx
	rep movsb
	mov %rax, %rdi
	load_call
	syscall
	test %rax, %rax
	jz 1f
	mov %rsp, %rdi
	mov %rbx, %rsi
	mov %rbp, %rcx
	rep movsb
1:	restore %rbp
	restore %rbx
	ret
end dc_clone_on_same_stack

/* Unwinders look one byte before a return address, and debuggers know these instructions. */
	.cfi_startproc simple
	.cfi_signal_frame
	caller_is_saved_at CONTEXT_REGISTERS
	nop
function dc_signal_return
	mov $SYS_rt_sigreturn, %rax
	syscall
	ud2
end dc_signal_return

	.text

function dc_call_on_stack
	.cfi_startproc
	save %rbp
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	mov %rsp, (%rcx)
	mov %rdx, %rsp
	call *%rsi
	mov %rbp, %rsp
	.cfi_def_cfa_register %rsp
	restore %rbp
	ret
end dc_call_on_stack

function dc_resume
	.cfi_startproc
	.cfi_signal_frame
	mov %rdi, %rsp
	caller_is_saved_at 0
	test %rsi, %rsi
	jz 1f
	mov %edx, %eax
	shr $32, %rdx
	xrstor64 (%rsi)
1:	mov FLAGS(%rsp), %r11
	/* The arithmetic flags, without the cost of popf: overflow first, then the rest. */
	mov %r11d, %eax
	shr $11, %eax
	and $1, %al
	add $0x7f, %al
	mov FLAGS(%rsp), %ah
	sahf
	mov R8(%rsp), %r8
	mov R9(%rsp), %r9
	mov R10(%rsp), %r10
	mov R12(%rsp), %r12
	mov R13(%rsp), %r13
	mov R14(%rsp), %r14
	mov R15(%rsp), %r15
	mov RDI(%rsp), %rdi
	mov RSI(%rsp), %rsi
	mov RBP(%rsp), %rbp
	mov RBX(%rsp), %rbx
	mov RDX(%rsp), %rdx
	mov RAX(%rsp), %rax
	mov RIP(%rsp), %rcx
	mov RSP(%rsp), %rsp
	.cfi_def_cfa %rsp, 0
	.irp register, rax, rdx, rcx, rbx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
	.cfi_same_value %\register
	.endr
	.cfi_val_offset %rsp, 0
	.cfi_register %rip, %rcx
	jmp *%rcx
end dc_resume

	.section .note.GNU-stack, "", @progbits
