/* The calls and jumps that C cannot make. machine.h and machine.c describe each. */
#include "base/arch-assembly.h"
#include "runtime/stack/own-stacks.h"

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
#define REGISTERS_SIZE 144
#define CONTEXT_REGISTERS 40

#define RED_ZONE 128
#define VECTORS_SIZE (16 * 16)

/* The x87, SSE, AVX and AVX-512 registers, as xsave lays them out. */
#define XSAVE_PARTS 0xe7
#define XSAVE_HEADER 512
#define XSAVE_SIZE 2688

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_OP_deref 0x06
#define RSP_PLUS(offset) 0x77, ((offset) & 0x7f) | 0x80, (offset) >> 7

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

/* All but rcx, r11 and rsp. */
.macro for_each_register action
	\action R8, %r8
	\action R9, %r9
	\action R10, %r10
	\action R12, %r12
	\action R13, %r13
	\action R14, %r14
	\action R15, %r15
	\action RDI, %rdi
	\action RSI, %rsi
	\action RBP, %rbp
	\action RBX, %rbx
	\action RDX, %rdx
	\action RAX, %rax
.endm

.macro store offset, register
	mov \register, \offset(%rsp)
.endm

.macro load offset, register
	mov \offset(%rsp), \register
.endm

/* A syscall keeps the vector registers, and libc relies on that. The stack must be aligned. */
.macro call_keeping_vectors function
	sub $VECTORS_SIZE, %rsp
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movaps %xmm\n, 16 * \n(%rsp)
	.endr
	call \function
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	movaps 16 * \n(%rsp), %xmm\n
	.endr
.endm

.macro function_keeping_vectors name, callee
	.type \name, @function
\name:
	.cfi_startproc
	save %rbp
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	and $-16, %rsp
	call_keeping_vectors \callee
	leave
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	ret
end \name
.endm

/* Leaves the gregset_t at rsp for the address in its rcx, which a syscall clobbers. */
.macro leave_registers
	for_each_register load
	mov RCX(%rsp), %rcx
	mov RSP(%rsp), %rsp
	.cfi_def_cfa %rsp, 0
	.irp register, rax, rdx, rcx, rbx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
	.cfi_same_value %\register
	.endr
	.cfi_val_offset %rsp, 0
.endm

.macro with_vector_state extended, legacy
	cmpb $0, dc_has_wide_vectors(%rip)
	je 1f
	mov $XSAVE_PARTS, %eax
	xor %edx, %edx
	\extended (%rsp)
	jmp 2f
1:	\legacy (%rsp)
2:
.endm

/* Into rbx. It may change the integer registers that a call may. */
.macro take_own_stack
	mov dc_own_stacks@gottpoff(%rip), %rax
	mov %fs:(%rax), %rbx
	test %rbx, %rbx
	jz 2f
	mov $1, %eax
	xchg %eax, DC_STACK_IS_BUSY(%rbx)
	test %eax, %eax
	jz 1f
2:	call find_stack
	mov %rax, %rbx
1:
.endm

	.section defcheck_exempt, "ax", @progbits

/* As many as lie between a call and the program. machine.c says why they matter. */
#define PENDING_RETURNS 8

function dc_call_as_program
	.cfi_startproc
	save %rbx
	save %rbp
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	mov %rsi, %rbx
	load_call
	mov (%rbx), %rsp
label dc_call_waits
	syscall
label dc_call_was_made
	mov %rbp, %rsp
	cmpb $0, dc_kernel_spoils_returns(%rip)
	je 2f
	.rept PENDING_RETURNS
	call 1f
	int3
1:
	.endr
	mov %rbp, %rsp
2:	.cfi_def_cfa_register %rsp
	restore %rbp
	restore %rbx
	ret
end dc_call_as_program

function dc_last_call
	.cfi_startproc
	.cfi_undefined %rip
	mov %rsi, %rbx
	load_call
	mov DC_STACK_LEFT_AT(%rbx), %rsp
	movl $0, DC_STACK_IS_BUSY(%rbx)
	syscall
	ud2
end dc_last_call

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

function dc_clone_as_program
	.cfi_startproc
	save %rbx
	mov %rsi, %rbx
	load_call
	syscall
	test %rax, %rax
	jz 1f
	restore %rbx
	ret
1:	.cfi_undefined %rip
	mov %rbx, %rsp
	mov %rbx, %rdi
	call dc_child_enter
	ud2
end dc_clone_as_program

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

function_keeping_vectors find_stack, dc_own_stack_find
function_keeping_vectors call_if_foreign, dc_call_if_foreign
function_keeping_vectors catch_diverted, dc_catch_diverted
function_keeping_vectors catch_hot, dc_catch_hot

/* The arithmetic flags of the gregset_t at rsp, without the cost of popf. It changes rax. */
.macro load_flags
	movzbl FLAGS + 1(%rsp), %eax
	shr $3, %eax
	and $1, %al
	add $0x7f, %al
	mov FLAGS(%rsp), %ah
	sahf
.endm

/* r11 holds the address after the syscall instruction, and rcx the one to go on at. */
.macro divert_to function, keeps_flags
	lea -(RED_ZONE + REGISTERS_SIZE)(%rsp), %rsp
	.cfi_def_cfa_offset RED_ZONE + REGISTERS_SIZE
	for_each_register store
	store RIP, %r11
	store RCX, %rcx
	lea RED_ZONE + REGISTERS_SIZE(%rsp), %rax
	store RSP, %rax
	caller_is_saved_at 0
	.if \keeps_flags
	/* What load_flags reads: the overflow flag is bit 11, and the rest are the low byte. */
	lahf
	mov %ah, FLAGS(%rsp)
	seto %al
	shl $3, %al
	mov %al, FLAGS + 1(%rsp)
	.endif
	cmpl $0, dc_foreign_threads(%rip)
	jne 5f
4:	take_own_stack
	mov %rsp, %rdi
	mov %rbx, %rsi
	lea \function(%rip), %rdx
	call dc_switch_stack
	movl $0, DC_STACK_IS_BUSY(%rbx)
	store RAX, %rax
6:	.cfi_remember_state
	mov RIP(%rsp), %r11
	.if \keeps_flags
	load_flags
	.endif
	leave_registers
	.cfi_register %rip, %r11
	jmp *%rcx
5:	.cfi_restore_state
	mov %rsp, %rdi
	call call_if_foreign
	test %al, %al
	jz 4b
	jmp 6b
.endm

function dc_diverted_entry
	.cfi_startproc simple
	.cfi_def_cfa %rsp, 0
	.cfi_register %rip, %r11
	divert_to catch_diverted, 0
end dc_diverted_entry

/* The two addresses are the same here. If threads may lack our storage, it goes to the syscall. */
function dc_hot_entry
	.cfi_startproc simple
	.cfi_def_cfa %rsp, 0
	.cfi_register %rip, %r11
	movzbl dc_has_unwatched_thread(%rip), %ecx
	jrcxz 3f
	lea -2(%r11), %rcx
	jmp *%rcx
3:	mov %r11, %rcx
	/* As in the trap, so that an error has one stack either way. */
	lea -1(%r11), %r11
	divert_to catch_hot, 1
end dc_hot_entry

/* The handler may call libc, which clears the upper halves of the vector registers. */
serve_request:
	.cfi_startproc
	save %rbp
	save %rbx
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
	mov %rdi, %rbx
	sub $XSAVE_SIZE, %rsp
	and $-64, %rsp
	.irp word, 0, 1, 2, 3, 4, 5, 6, 7
	movq $0, XSAVE_HEADER + 8 * \word(%rsp)
	.endr
	with_vector_state xsave64, fxsave64
	mov RAX(%rbx), %rdi
	mov RDX(%rbx), %rsi
	mov RSP(%rbx), %rdx
	lea RSP + 8 + RED_ZONE(%rbx), %rcx
	call dc_serve_stock_valgrind_request
	mov %rax, RDX(%rbx)
	with_vector_state xrstor64, fxrstor64
	mov %rbp, %rsp
	.cfi_def_cfa_register %rsp
	restore %rbx
	restore %rbp
	ret
end serve_request

/*
 * The site has stepped over the red zone. rax points at the request, and rdx takes the result. The
 * registers are saved so that the return address lies where a gregset_t has rsp.
 */
function dc_request_entry
	.cfi_startproc
	.cfi_def_cfa_offset RED_ZONE + 8
	.cfi_offset %rip, -(RED_ZONE + 8)
	lea -RSP(%rsp), %rsp
	.cfi_adjust_cfa_offset RSP
	for_each_register store
	store RCX, %rcx
	store R11, %r11
	.cfi_rel_offset %rbx, RBX
	take_own_stack
	mov %rsp, %rdi
	mov %rbx, %rsi
	lea serve_request(%rip), %rdx
	call dc_switch_stack
	movl $0, DC_STACK_IS_BUSY(%rbx)
	for_each_register load
	.cfi_restore %rbx
	load RCX, %rcx
	load R11, %r11
	lea RSP(%rsp), %rsp
	.cfi_adjust_cfa_offset -RSP
	ret $RED_ZONE
end dc_request_entry

function dc_enter_frame
	.cfi_startproc
	.cfi_undefined %rip
	lea dc_signal_return(%rip), %rax
	mov %rax, (%rdx)
	mov %rdx, %rsp
	jmp *%rsi
end dc_enter_frame

function dc_resume
	.cfi_startproc
	.cfi_signal_frame
	mov %rdi, %rsp
	caller_is_saved_at 0
	mov %rcx, %r11
	test %rsi, %rsi
	jz 1f
	mov %edx, %eax
	shr $32, %rdx
	xrstor64 (%rsi)
1:	load_flags
	leave_registers
	.cfi_register %rip, %rcx
	movl $0, DC_STACK_IS_BUSY(%r11)
	jmp *%rcx
end dc_resume
