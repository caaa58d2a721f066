/* What the files of assembly share, whatever the architecture. */
// clang-format off
.macro function name
	.globl \name
	.hidden \name
	.type \name, %function
\name:
.endm

.macro label name
	.globl \name
	.hidden \name
\name:
.endm

	.pushsection .note.GNU-stack, "", %progbits
	.popsection
