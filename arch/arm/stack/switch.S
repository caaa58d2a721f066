/* dc_switch_stack. All saved registers go on the old stack, where garbage collectors look. */
#include "base/arch-assembly.h"
#include "runtime/stack/own-stacks.h"

	.text
	.balign 4
function dc_switch_stack
	.fnstart
	save {r4-r12, lr}
	.movsp r4
	mov r4, sp
	str r4, [r1, #DC_STACK_LEFT_AT]
	mov sp, r1
	blx r2
	mov sp, r4
	pop {r4-r12, pc}
end dc_switch_stack
