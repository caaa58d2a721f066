/* What trampolines call. They have saved r0 to r3, ip and lr, and r0 counts the frame's words. */
#include "base/arch-assembly.h"

#define PAGE 4096
#define SAVED 24

/* Of a frame that has more than twice this, only the two ends are painted. */
#define END 8192

/* Paints the r0 bytes below r1. */
.macro paint_down
	b 8f
7:	stmdb r1!, {r2, r3}
8:	subs r0, #8
	bhs 7b
.endm

	.text
	.balign 4

/* From each one's second instruction on, ip holds the program's flags. */
function dc_paint_frame
	.fnstart
	.cantunwind
	mrs ip, apsr
	ldr r1, 2f
1:	add r1, pc, r1
	ldm r1, {r2, r3}
	lsl r0, #2
	add r1, sp, #SAVED
	add r1, r0
	tst r1, #4
	strne r2, [r1, #-4]!
	subne r0, #4
	cmp r0, #2 * END
	bls 3f
	mov r0, #END
	paint_down
	add r1, sp, #SAVED
	add r1, #END
	bic r1, #7
	sub r0, r1, sp
	sub r0, #SAVED
3:	paint_down
	cmn r0, #4
	streq r3, [r1, #-4]
	msr apsr_nzcvq, ip
	bx lr
2:	.word dc_paint - (1b + 8)
end dc_paint_frame

/* Reads each page of a coming frame, so that nothing is written past a guard page. */
function dc_probe_frame
	.fnstart
	.cantunwind
	mrs ip, apsr
	sub r0, sp, r0, lsl #2
	mov r1, sp
1:	sub r1, #PAGE
	cmp r1, r0
	movlo r1, r0
	ldr r2, [r1]
	bhi 1b
	msr apsr_nzcvq, ip
	bx lr
label dc_painters_end
end dc_probe_frame
