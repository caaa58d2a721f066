/* dc_kernel_call. The traps exempt every instruction in the section defcheck_exempt. */
#include "arch-assembly.h"
#include "runtime/base/refused-calls.h"

#include <asm/errno.h>

	.section defcheck_exempt, "ax", %progbits
	.balign 4
function dc_kernel_call
	.fnstart
	.save {r4, r5, r7, lr}
	push {r4, r5, r7, lr}
	ldr r4, 2f
1:	add r4, pc, r4
	cmp r0, #DC_CALL_SET_SIZE
	movlo r5, r0
	movwhs r5, #DC_CALL_SET_SIZE - 1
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
end dc_kernel_call
label dc_kernel_call_end
