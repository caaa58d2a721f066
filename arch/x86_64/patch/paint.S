/*
 * Makes and paints a frame that is large, or whose size is a variable. It changes no register but
 * rsp, and sets the flags as the sub would. Below the frame it uses 56 bytes of the red zone.
 */
#include "base/arch-assembly.h"

#define LARGEST_FRAME (1 << 20) /* as in stock-plan.h */
#define PAGE 4096

/* Of a frame that has more than twice this, only the two ends are painted. */
#define END 8192

/* The notes at the frame's top. stock-trampoline.c reads them too. */
#define OLD_RCX 0
#define OLD_RAX 8
#define SIZE 16
#define RETURN 24
#define NOTES 32

/* The rest of them, once they have moved below the frame. */
#define OLD_XMM0 -16
#define LAST_RSP 16 /* with which to return */
#define MOVED_SIZE 24
#define MOVED_RETURN 32
#define MOVED_NOTES 56

#define DW_CFA_def_cfa_expression 0x0f
#define DW_CFA_expression 0x10
#define DW_OP_deref 0x06
#define DW_OP_plus_uconst 0x23
#define DW_OP_breg_rsp 0x77
#define DWARF_RIP 16

.macro moved_notes_lie_at offset
	.cfi_escape DW_CFA_def_cfa_expression, 5, DW_OP_breg_rsp, LAST_RSP + \offset, DW_OP_deref
	.cfi_escape DW_OP_plus_uconst, 8
	.cfi_escape DW_CFA_expression, DWARF_RIP, 2, DW_OP_breg_rsp, MOVED_RETURN + \offset
.endm

/* Paints down from rax, by 64 bytes, while it is rcx or more. */
.macro paint_lines
	jmp 8f
7:	sub $64, %rax
	movups %xmm0, 48(%rax)
	movups %xmm0, 32(%rax)
	movups %xmm0, 16(%rax)
	movups %xmm0, (%rax)
8:	cmp %rcx, %rax
	jae 7b
.endm

	.text
	.balign 32

/* The trampoline has pushed the new stack pointer, or else the size, after the return address. */
function dc_paint_down_to
	.cfi_startproc
	.cfi_def_cfa_offset 16
	negq (%rsp)
	add %rsp, (%rsp)
	addq $16, (%rsp)
label dc_paint_down_by
	save %rax
	save %rcx
	lea NOTES(%rsp), %rax
	sub SIZE(%rsp), %rax
	cmpq $LARGEST_FRAME, SIZE(%rsp)
	ja leave_unpainted
	/* The notes must not move onto themselves. */
	cmp %rsp, %rax
	cmova %rsp, %rax
	/* Nothing is written past a guard page. If this faults, the signal's handler gives up. */
	mov %rsp, %rcx
1:	sub $PAGE, %rcx
	cmp %rax, %rcx
	cmovb %rax, %rcx
label dc_paint_probe
	cmpb $0, -MOVED_NOTES(%rcx)
	cmp %rax, %rcx
	jne 1b
	xchg %rax, %rsp
	.cfi_def_cfa_register %rax
	push RETURN(%rax)
	push SIZE(%rax)
	lea RETURN(%rax), %rcx
	sub SIZE(%rax), %rcx
	push %rcx
	push OLD_RAX(%rax)
	push OLD_RCX(%rax)
	.cfi_endproc

	/* From here on, the caller is shown past its site, with its new stack pointer. */
	.cfi_startproc
	.cfi_signal_frame
	moved_notes_lie_at 0
	add $NOTES, %rax
	movups %xmm0, OLD_XMM0(%rsp)
	movups dc_paint(%rip), %xmm0
	cmpq $2 * END, MOVED_SIZE(%rsp)
	ja paint_top_end
paint_rest:
	mov LAST_RSP(%rsp), %rcx
	add $8 + 64, %rcx
	paint_lines
	sub $64 - 8, %rcx
	jmp 2f
1:	sub $8, %rax
	movq %xmm0, (%rax)
2:	cmp %rcx, %rax
	jae 1b
	movups OLD_XMM0(%rsp), %xmm0
	mov LAST_RSP(%rsp), %rax
	mov MOVED_RETURN(%rsp), %rcx
	mov %rcx, (%rax)
	mov MOVED_SIZE(%rsp), %rcx
	lea 8(%rax, %rcx), %rax
	sub %rcx, %rax
	.cfi_remember_state
	pop %rcx
	moved_notes_lie_at -8
	pop %rax
	moved_notes_lie_at -16
	pop %rsp
	.cfi_def_cfa %rsp, 8
	.cfi_offset %rip, -8
	ret
	.cfi_restore_state
paint_top_end:
	lea -END + 64(%rax), %rcx
	paint_lines
	mov LAST_RSP(%rsp), %rax
	add $8 + END, %rax
	jmp paint_rest
	.cfi_endproc

	.cfi_startproc
leave_unpainted:
	.cfi_def_cfa_offset NOTES
	sub $8, %rax
	mov RETURN(%rsp), %rcx
	mov %rcx, (%rax)
	mov %rax, SIZE(%rsp)
	pop %rcx
	.cfi_adjust_cfa_offset -8
	pop %rax
	.cfi_adjust_cfa_offset -8
	pop %rsp
	.cfi_endproc

	.cfi_startproc
	.cfi_signal_frame
	ret
end dc_paint_down_to
