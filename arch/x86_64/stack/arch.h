/* What unwinding needs to know of x86_64. */
#ifndef DEFCHECK_STACK_ARCH_H
#define DEFCHECK_STACK_ARCH_H

/* By their DWARF numbers: rbx, rbp and r12 to r15; and rsp. */
#define DC_CALLEE_SAVED_REGISTERS 3, 6, 12, 13, 14, 15
#define DC_STACK_POINTER_REGISTER 7

#endif
