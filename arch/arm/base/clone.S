/* long dc_clone(flags, stack_top, function, argument): the child exits when the function returns. */
#include "arch-assembly.h"

#include <sys/syscall.h>

	.section defcheck_exempt, "ax", %progbits
	.balign 4
function dc_clone
	.fnstart
	.cantunwind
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
end dc_clone
