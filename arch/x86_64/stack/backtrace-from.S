/* dc_backtrace_from. To the unwinder, its caller is the one that dc_switch_stack left at rdx. */
#include "base/arch-assembly.h"

	.text
function dc_backtrace_from
	.cfi_startproc
	save %rbx
	.cfi_remember_state
	mov %rdx, %rbx
	.cfi_def_cfa %rbx, 56
	.set offset, -8
	.irp register, rbp, rbx, r12, r13, r14, r15
	.set offset, offset - 8
	.cfi_offset %\register, offset
	.endr
	call _Unwind_Backtrace
	.cfi_restore_state
	restore %rbx
	ret
end dc_backtrace_from
