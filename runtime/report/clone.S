/* long dc_clone(flags, stack_top, function, argument): the child exits when the function returns. */
#include <sys/syscall.h>

	.section defcheck_exempt, "ax", %progbits
	.globl dc_clone
	.hidden dc_clone
	.type dc_clone, %function
#ifdef __x86_64__
dc_clone:
	.cfi_startproc
	mov %rcx, %r9
	mov $SYS_clone, %eax
	syscall
	test %rax, %rax
	jz 1f
	ret
1:	.cfi_undefined rip
	mov %r9, %rdi
	call *%rdx
	xor %edi, %edi
	mov $SYS_exit, %eax
	syscall
	.cfi_endproc
#else
	.arm
	.balign 4
dc_clone:
	push {r7, lr}
	mov r7, #SYS_clone
	svc 0
	cmp r0, #0
	popne {r7, pc}
	mov r0, r3
	blx r2
	mov r0, #0
	mov r7, #SYS_exit
	svc 0
#endif
	.size dc_clone, . - dc_clone

	.section .note.GNU-stack, "", %progbits
