/* dc_kernel_call. The traps exempt every instruction in the section defcheck_exempt. */
#define ENOSYS 38
#define CALL_SET_SIZE 512

/* See include/internal/handover.h. */
	.bss
	.globl dc_refused_calls
	.hidden dc_refused_calls
dc_refused_calls:
	.zero CALL_SET_SIZE

	.section defcheck_exempt, "ax", %progbits
	.globl dc_kernel_call
	.hidden dc_kernel_call
	.type dc_kernel_call, %function
#ifdef __x86_64__
dc_kernel_call:
	.cfi_startproc
	mov $CALL_SET_SIZE - 1, %eax
	cmp %rax, %rdi
	cmovb %rdi, %rax
	lea dc_refused_calls(%rip), %r10
	cmpb $0, (%r10, %rax)
	jne 1f
	mov %rdi, %rax
	mov %rsi, %rdi
	mov %rdx, %rsi
	mov %rcx, %rdx
	mov %r8, %r10
	mov %r9, %r8
	mov 8(%rsp), %r9
	syscall
	ret
1:	mov $-ENOSYS, %rax
	ret
	.cfi_endproc
#else
	.arm
	.balign 4
dc_kernel_call:
	.fnstart
	.save {r4, r5, r7, lr}
	push {r4, r5, r7, lr}
	ldr r4, 2f
1:	add r4, pc, r4
	cmp r0, #CALL_SET_SIZE
	movlo r5, r0
	movwhs r5, #CALL_SET_SIZE - 1
	ldrb r4, [r4, r5]
	cmp r4, #0
	mvnne r0, #ENOSYS - 1
	popne {r4, r5, r7, pc}
	mov r7, r0
	mov r0, r1
	mov r1, r2
	mov r2, r3
	add ip, sp, #16
	ldm ip, {r3, r4, r5}
	svc 0
	pop {r4, r5, r7, pc}
2:	.word dc_refused_calls - (1b + 8)
	.fnend
#endif
	.globl dc_kernel_call_end
	.hidden dc_kernel_call_end
dc_kernel_call_end:
	.size dc_kernel_call, . - dc_kernel_call

	.section .note.GNU-stack, "", %progbits
