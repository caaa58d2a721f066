/* dc_backtrace_from. To the unwinder, its caller is the frame whose 16 registers lie at r2. */
#include "base/arch-assembly.h"

	.text
	.balign 4
function dc_backtrace_from
	.fnstart
	.save {r0-r15}
	push {r4, lr}
	.movsp r4
	mov r4, r2
	bl _Unwind_Backtrace
	pop {r4, pc}
end dc_backtrace_from
