/* Frames as no compiler makes them. Each function returns nonzero if all went as it does natively. */
// clang-format off
#define MARK 0x1234

.macro function name
	.globl \name
	.type \name, @function
\name:
	.cfi_startproc
.endm

.macro end
	.cfi_endproc
.endm

.macro return_whether_equal
	sete %al
	movzbl %al, %eax
.endm

	.text

/* The loop leads to the sub, so the push before it cannot share its site. */
.macro loop_to_sub name, distance
function \name
	mov $3, %ecx
	push %rbx
1:	sub $32, %rsp
	add $32, %rsp
	.nops \distance
	dec %ecx
	jnz 1b
	pop %rbx
	mov $1, %eax
	ret
end
.endm

loop_to_sub short_loop_to_sub, 1
loop_to_sub long_loop_to_sub, 300

function cold_part_returns_to_sub
	mov $2, %ecx
	push %rbx
hot:	sub $32, %rsp
	add $32, %rsp
	dec %ecx
	jnz cold
	pop %rbx
	mov $1, %eax
	ret
end

/* The first long instruction runs again once the frame is in use. */
.macro loop_after_sub name, jump:vararg
function \name
	sub $40, %rsp
	xor %ecx, %ecx
1:	mov $MARK, %eax
	test %ecx, %ecx
	jnz 2f
	mov %rax, 16(%rsp)
	inc %ecx
	lea 1b(%rip), %rdx
	\jump
2:	cmp %rax, 16(%rsp)
	return_whether_equal
	add $40, %rsp
	ret
end
.endm

loop_after_sub direct_loop_after_sub, jmp 1b
loop_after_sub computed_loop_after_sub, jmp *%rdx

function stores_before_long_instruction
	sub $40, %rsp
	mov %edi, (%rsp)
	mov %rsp, %rdx
	mov %edi, 12(%rdx)
	mov $MARK, %eax
	cmp %edi, 12(%rsp)
	jne 1f
	cmp %edi, (%rsp)
1:	return_whether_equal
	add $40, %rsp
	ret
end

function stores_first_word
	sub $40, %rsp
	mov %edi, (%rsp)
	mov $MARK, %eax
	cmp %edi, (%rsp)
	return_whether_equal
	add $40, %rsp
	ret
end

function stores_before_sub
	movq $MARK, -16(%rsp)
	sub $200, %rsp
	cmpq $MARK, 184(%rsp)
	return_whether_equal
	add $200, %rsp
	ret
end

/* What it keeps there is stored later in its text, and earlier in time. */
function steps_over_red_zone
	test %rsp, %rsp
	jnz 2f
1:	sub $128, %rsp
	pushf
	popf
	add $128, %rsp
	cmpq $MARK, -64(%rsp)
	return_whether_equal
	ret
2:	movq $MARK, -64(%rsp)
	jmp 1b
end

function keeps_data_in_its_text
	mov table + 3(%rip), %eax
	cmp $0x200, %eax
	return_whether_equal
	ret
table:	.byte 0x48, 0x81, 0xec, 0x00, 0x02, 0x00, 0x00, 0xc3
end

/* It moves to a lower stack, past memory that is in use. */
function switches_stacks
	push %rbp
	mov %rsp, %rbp
	movq $MARK, -512(%rbp)
	lea -1024(%rbp), %rsi
	mov %rsi, %rsp
	cmpq $MARK, -512(%rbp)
	return_whether_equal
	leave
	ret
end

function reads_flags_of_small_sub
	xor %eax, %eax
	xor %ecx, %ecx
	sub $40, %rsp
	setnz %al
	add $40, %rsp
	ret
end

function reads_flags_of_large_sub
	xor %eax, %eax
	sub $408, %rsp
	pushf
	lea 416(%rsp), %rcx
	sub $408, %rcx
	pushf
	pop %rcx
	pop %rdx
	cmp %rcx, %rdx
	sete %al
	add $408, %rsp
	ret
end

/* These have one site of each kind, and change no register. Each ends with its frame's address in
 * `frame`, for keeps_registers. */
.macro note_frame
	mov %rsp, frame(%rip)
.endm

function with_push
	nop
	push %rbx
	.cfi_adjust_cfa_offset 8
	sub $48, %rsp
	.cfi_adjust_cfa_offset 48
	note_frame
	add $56, %rsp
	.cfi_adjust_cfa_offset -56
	ret
end

function with_push_and_120
	nop
	push %rbx
	.cfi_adjust_cfa_offset 8
	sub $120, %rsp
	.cfi_adjust_cfa_offset 120
	note_frame
	add $128, %rsp
	.cfi_adjust_cfa_offset -128
	ret
end

function with_later_instruction
	sub $56, %rsp
	.cfi_adjust_cfa_offset 56
	note_frame
	add $56, %rsp
	.cfi_adjust_cfa_offset -56
	ret
end

function with_first_call
	sub $56, %rsp
	.cfi_adjust_cfa_offset 56
	call note_callers_frame
	add $56, %rsp
	.cfi_adjust_cfa_offset -56
	ret
end

function note_callers_frame
	note_frame
	addq $8, frame(%rip)
	ret
end

.macro with_size name, size
function \name
	sub $\size, %rsp
	.cfi_adjust_cfa_offset \size
	note_frame
	add $\size, %rsp
	.cfi_adjust_cfa_offset -\size
	ret
end
.endm

with_size with_large, 200
with_size with_huge, 40008

.macro with_frame_pointer name
function \name
	push %rbp
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbp, 0
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
.endm

.macro leave_frame
	leave
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	ret
end
.endm

/* r10 holds 64. */
with_frame_pointer with_size_in_register
	and $-16, %r10
	sub %r10, %rsp
	note_frame
leave_frame

with_frame_pointer with_bottom_in_register
	push %r11
	push %r11
	mov %rsp, %r11
	sub %r10, %r11
	mov %r11, %rsp
	note_frame
	test %r11, %r11
	mov -8(%rbp), %r11
leave_frame

with_frame_pointer with_red_zone
	mov %rdi, -8(%rbp)
	cmp %rdi, -64(%rbp)
	mov %rbp, frame(%rip)
	subq $64, frame(%rip)
leave_frame

/* The request sequence, with a number that nobody serves. */
function with_request
	mov %rax, -8(%rsp)
	mov %rdx, -16(%rsp)
	lea unknown_request(%rip), %rax
	rol $3, %rdi
	rol $13, %rdi
	rol $61, %rdi
	rol $51, %rdi
	xchg %rbx, %rbx
	mov -8(%rsp), %rax
	cmp -16(%rsp), %rdx
	movq $0, frame(%rip)
	ret
end

#define GENERAL rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

/* Calls rdi with a value of its own in each register. If esi is set, a breakpoint comes first.
 * Copies 32 bytes of its frame to `seen`. */
function keeps_registers
	.irp register, rbx, rbp, r12, r13, r14, r15, rdi
	push %\register
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %\register, 0
	.endr
	.irp n, VECTORS
	movups keeps_registers + \n(%rip), %xmm\n
	.endr
	test %esi, %esi
	.set value, 64 - 9
	.irp register, GENERAL
	mov $value, %\register
	.set value, value + 1
	.endr
	jz 1f
	int3
1:	call *(%rsp)
	.globl has_returned
has_returned:
	.set value, 64 - 9
	.irp register, GENERAL
	cmp $value, %\register
	jne 3f
	.set value, value + 1
	.endr
	mov frame(%rip), %rsi
	test %rsi, %rsi
	jz 2f
	lea seen(%rip), %rdi
	mov $32, %ecx
	rep movsb
2:	.irp n, VECTORS
	movq %xmm\n, %rax
	cmp keeps_registers + \n(%rip), %rax
	jne 3f
	.endr
3:	return_whether_equal
	.irp register, rdi, r15, r14, r13, r12, rbp, rbx
	pop %\register
	.cfi_adjust_cfa_offset -8
	.endr
	ret
end

	.section .text.unlikely, "ax"
function cold
	jmp hot
end

	.data
unknown_request:
	.quad 0x7777, 0, 0, 0, 0, 0
frame:
	.quad 0
	.globl seen
	.balign 8
seen:
	.zero 32

	.section .note.GNU-stack, "", @progbits
