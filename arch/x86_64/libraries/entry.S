/* The thunks, and the frame in which a library's function is called between its wrappers. */
#include "base/arch-assembly.h"
#include "wrappers/libraries/frame.h"

.macro store_registers core:vararg
	.set at, DC_FRAME_CORE
	.irp register, \core
	mov %\register, at(%rsp)
	.set at, at + 8
	.endr
.endm

.macro load_registers core:vararg
	.set at, DC_FRAME_CORE
	.irp register, \core
	mov at(%rsp), %\register
	.set at, at + 8
	.endr
.endm

.macro store_floats numbers:vararg
	.irp number, \numbers
	movups %xmm\number, DC_FRAME_FLOATS + 16 * \number(%rsp)
	.endr
.endm

.macro load_floats numbers:vararg
	.irp number, \numbers
	movups DC_FRAME_FLOATS + 16 * \number(%rsp), %xmm\number
	.endr
.endm

	/* No caller in another module counts on r11. */
	.section defcheck_thunks, "ax", %progbits
	.balign DC_THUNK_SIZE
function dc_library_thunks
	.cfi_startproc
	.set index, 0
	.rept DC_THUNK_COUNT
	endbr64
	mov $index, %r11d
	jmp dc_library_call
	.balign DC_THUNK_SIZE
	.set index, index + 1
	.endr
end dc_library_thunks

	.text
function dc_library_call
	.cfi_startproc
	sub $DC_FRAME_SIZE, %rsp
	.cfi_adjust_cfa_offset DC_FRAME_SIZE
	store_registers rdi, rsi, rdx, rcx, r8, r9, rax, r10
	store_floats 0, 1, 2, 3, 4, 5, 6, 7
	mov %rsp, %rdi
	mov %r11d, %esi
	lea DC_FRAME_SIZE + 8(%rsp), %rdx
	call dc_before_function
	cmp $DC_WAY_CALL, %eax
	load_registers rdi, rsi, rdx, rcx, r8, r9, rax, r10
	load_floats 0, 1, 2, 3, 4, 5, 6, 7
	mov DC_FRAME_TARGET(%rsp), %r11
	je 1f
	ja 2f
	add $DC_FRAME_SIZE, %rsp
	.cfi_adjust_cfa_offset -DC_FRAME_SIZE
	jmp *%r11
	.cfi_adjust_cfa_offset DC_FRAME_SIZE
2:	call *%r11
label dc_blamed_return
	jmp 3f
1:	call *%r11
	/* A long double stays in its x87 register, which no wrapper uses. */
3:	store_registers rax, rdx
	store_floats 0, 1
	mov %rsp, %rdi
	call dc_after_function
	load_registers rax, rdx
	load_floats 0, 1
	add $DC_FRAME_SIZE, %rsp
	.cfi_adjust_cfa_offset -DC_FRAME_SIZE
	ret
end dc_library_call
