/* dc_kernel_call. The traps exempt every instruction in the section defcheck_exempt. */
	.section defcheck_exempt, "ax", %progbits
	.globl dc_kernel_call
	.hidden dc_kernel_call
	.type dc_kernel_call, %function
#ifdef __x86_64__
dc_kernel_call:
	.cfi_startproc
	mov %rdi, %rax
	mov %rsi, %rdi
	mov %rdx, %rsi
	mov %rcx, %rdx
	mov %r8, %r10
	mov %r9, %r8
	mov 8(%rsp), %r9
	syscall
	ret
	.cfi_endproc
#else
	.arm
	.balign 4
dc_kernel_call:
	.fnstart
	.save {r4, r5, r7, lr}
	push {r4, r5, r7, lr}
	mov r7, r0
	mov r0, r1
	mov r1, r2
	mov r2, r3
	add ip, sp, #16
	ldm ip, {r3, r4, r5}
	svc 0
	pop {r4, r5, r7, pc}
	.fnend
#endif
	.globl dc_kernel_call_end
	.hidden dc_kernel_call_end
dc_kernel_call_end:
	.size dc_kernel_call, . - dc_kernel_call

	.section .note.GNU-stack, "", %progbits
