/* dc_kernel_call. The traps exempt every instruction in the section defcheck_exempt. */
#include "arch-assembly.h"
#include "runtime/base/refused-calls.h"

#include <asm/errno.h>

	.section defcheck_exempt, "ax", %progbits
function dc_kernel_call
	.cfi_startproc
	mov $DC_CALL_SET_SIZE - 1, %eax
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
end dc_kernel_call
label dc_kernel_call_end
