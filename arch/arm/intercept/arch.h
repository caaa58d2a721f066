/* What catching calls needs to know of armhf. */
#ifndef DEFCHECK_INTERCEPT_ARCH_H
#define DEFCHECK_INTERCEPT_ARCH_H

#include "runtime/base/base.h"

#include <ucontext.h>

/* In the order of ucontext_t. */
typedef unsigned long dc_register;
#define DC_REGISTERS 18 /* r0 to r15, the status register and a spare */

#define DC_SP 13
#define DC_PC 15
#define DC_RESULT 0
#define DC_WAITING_CALL 6

/* Which argument of clone is the thread pointer. */
#define DC_CLONE_TLS_REGISTER 3

/* The seccomp filter traps code in an area of this size, where libraries are loaded. */
#define DC_LIBRARY_AREA_SIZE ((uintptr_t)384 << 20)

/* Stands for all the calls whose numbers are too high for a set of calls. */
#define DC_HIGH_CALL __ARM_NR_cacheflush

static inline bool dc_follows_syscall_instruction(const unsigned char *end)
{
    return ((uintptr_t)end % 2 == 0 && ((const uint16_t *)end)[-1] == DC_THUMB_SVC) ||
           ((uintptr_t)end % 4 == 0 && ((const uint32_t *)end)[-1] == DC_ARM_SVC);
}

/* The rows of dc_fd_uses for calls that not every architecture has. */
// clang-format off
#define DC_ARCH_FD_USES \
    [SYS__llseek] = DC_FD_IN(0), \
    [SYS_arm_fadvise64_64] = DC_FD_IN(0), \
    [SYS_arm_sync_file_range] = DC_FD_IN(0), \
    [SYS_fchown32] = DC_FD_IN(0), \
    [SYS_fstat64] = DC_FD_IN(0), \
    [SYS_fstatfs64] = DC_FD_IN(0), \
    [SYS_ftruncate64] = DC_FD_IN(0), \
    [SYS_mq_timedreceive_time64] = DC_FD_IN(0), \
    [SYS_mq_timedsend_time64] = DC_FD_IN(0), \
    [SYS_recv] = DC_FD_IN(0), \
    [SYS_recvmmsg_time64] = DC_FD_IN(0), \
    [SYS_send] = DC_FD_IN(0), \
    [SYS_timerfd_gettime64] = DC_FD_IN(0), \
    [SYS_timerfd_settime64] = DC_FD_IN(0), \
    [SYS_utimensat_time64] = DC_FD_IN(0), \
    [SYS_sendfile64] = DC_FD_IN(0) | DC_FD_IN(1), \
    [SYS_fcntl64] = DC_FD_IN(0) | DC_FD_IN(2) | DC_MAKES_FD, \
    [SYS__newselect] = DC_FDS_IN_MEMORY, \
    [SYS_ppoll_time64] = DC_FDS_IN_MEMORY, \
    [SYS_pselect6_time64] = DC_FDS_IN_MEMORY,
// clang-format on

#endif
