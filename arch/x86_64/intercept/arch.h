/* What catching calls needs to know of x86_64. */
#ifndef DEFCHECK_INTERCEPT_ARCH_H
#define DEFCHECK_INTERCEPT_ARCH_H

#include "runtime/base/base.h"

#include <ucontext.h>

/* In the order of ucontext_t. */
typedef greg_t dc_register;
#define DC_REGISTERS (REG_EFL + 1)

#define DC_SP REG_RSP
#define DC_PC REG_RIP
#define DC_RESULT REG_RAX
#define DC_WAITING_CALL REG_RBX

/* Which argument of clone is the thread pointer. */
#define DC_CLONE_TLS_REGISTER 4

/* The seccomp filter traps code in an area of this size, where libraries are loaded. */
#define DC_LIBRARY_AREA_SIZE ((uintptr_t)1 << 40)

/* Stands for all the calls whose numbers are too high for a set of calls. */
#define DC_HIGH_CALL (DC_CALL_SET_SIZE - 1)

#define DC_SYSCALL_BYTE_0 0x0f
#define DC_SYSCALL_BYTE_1 0x05

static inline bool dc_follows_syscall_instruction(const unsigned char *end)
{
    return end[-2] == DC_SYSCALL_BYTE_0 && end[-1] == DC_SYSCALL_BYTE_1;
}

/* The rows of dc_fd_uses for calls that not every architecture has. */
// clang-format off
#define DC_ARCH_FD_USES \
    [SYS_fadvise64] = DC_FD_IN(0), \
    [SYS_sync_file_range] = DC_FD_IN(0), \
    [SYS_select] = DC_FDS_IN_MEMORY,
// clang-format on

#endif
