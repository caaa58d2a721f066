/* The thunks, and the frame in which a library's function is called between its wrappers. */
#include "base/arch-assembly.h"
#include "wrappers/libraries/frame.h"

.macro store_registers
	add r4, sp, #DC_FRAME_CORE
	stmia r4!, {r0-r3}
	vstmia r4, {d0-d7}
.endm

.macro load_registers
	add r4, sp, #DC_FRAME_CORE
	ldmia r4!, {r0-r3}
	vldmia r4, {d0-d7}
.endm

	.section defcheck_thunks, "ax", %progbits
	.balign DC_THUNK_SIZE
function dc_library_thunks
	.fnstart
	.set index, 0
	.rept DC_THUNK_COUNT
	movw ip, #index
	b dc_library_call
	.set index, index + 1
	.endr
end dc_library_thunks

	.text
	.balign 4
function dc_library_call
	.fnstart
	save {r4, lr}
	.pad #DC_FRAME_SIZE
	sub sp, sp, #DC_FRAME_SIZE
	store_registers
	mov r0, sp
	mov r1, ip
	add r2, sp, #DC_FRAME_SIZE + 8
	bl dc_before_function
	cmp r0, #DC_WAY_CALL
	load_registers
	ldr ip, [sp, #DC_FRAME_TARGET]
	beq 1f
	bhi 2f
	add sp, sp, #DC_FRAME_SIZE
	pop {r4, lr}
	bx ip
2:	blx ip
label dc_blamed_return
	b 3f
1:	blx ip
3:	store_registers
	mov r0, sp
	bl dc_after_function
	load_registers
	add sp, sp, #DC_FRAME_SIZE
	pop {r4, pc}
end dc_library_call
