/* What PTRACE_GETREGS gives. */
#ifndef DEFCHECK_PROCESS_ARCH_H
#define DEFCHECK_PROCESS_ARCH_H

#include <sys/user.h>

typedef struct user_regs_struct dc_traced_registers;

#endif
