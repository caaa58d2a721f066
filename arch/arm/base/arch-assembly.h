/* Macros that keep the unwind rules right. */
// clang-format off
#include "runtime/base/assembly.h"

	.syntax unified
	.arm

.macro end name
	.fnend
	.size \name, . - \name
.endm

.macro save registers:vararg
	.save \registers
	push \registers
.endm
