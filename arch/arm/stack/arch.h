/* What unwinding needs to know of armhf. */
#ifndef DEFCHECK_STACK_ARCH_H
#define DEFCHECK_STACK_ARCH_H

#define DC_CALLEE_SAVED_REGISTERS 4, 5, 6, 7, 8, 9, 10, 11
#define DC_STACK_POINTER_REGISTER 13

#endif
