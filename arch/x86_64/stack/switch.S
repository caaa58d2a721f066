/* dc_switch_stack. All saved registers go on the old stack, where garbage collectors look. */
#include "base/arch-assembly.h"
#include "runtime/stack/own-stacks.h"

	.text
function dc_switch_stack
	.cfi_startproc
	/* Otherwise gdb stops at a caller whose stack lies lower. */
	.cfi_signal_frame
	.irp register, rbp, rbx, r12, r13, r14, r15
	save %\register
	.endr
	mov %rsp, %rbx
	.cfi_def_cfa_register %rbx
	mov %rsp, DC_STACK_LEFT_AT(%rsi)
	mov %rsi, %rsp
	call *%rdx
	mov %rbx, %rsp
	.cfi_def_cfa_register %rsp
	.irp register, r15, r14, r13, r12, rbx, rbp
	restore %\register
	.endr
	ret
end dc_switch_stack
