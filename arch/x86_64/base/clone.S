/* long dc_clone(flags, stack_top, function, argument): the child exits when the function returns. */
#include "arch-assembly.h"

#include <sys/syscall.h>

	.section defcheck_exempt, "ax", %progbits
function dc_clone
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
end dc_clone
