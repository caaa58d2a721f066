/* What every layer may need to know of armhf and its syscalls. x86_64's file explains each. */
#ifndef DEFCHECK_BASE_ARCH_H
#define DEFCHECK_BASE_ARCH_H

#include <stdint.h>
#include <sys/syscall.h>

#define DC_TARGET "armhf"
#define DC_TARGET_OPTION " --target=" DC_TARGET

#define DC_ELF_MACHINE EM_ARM
#define DC_AUDIT_ARCH AUDIT_ARCH_ARM

#define DC_MAY_BE_EMULATED 1
#define DC_RED_ZONE 0
#define DC_HIGHEST_ADDRESS 0xffff0000

/* The syscall instruction, in each instruction set. */
#define DC_THUMB_SVC 0xdf00
#define DC_ARM_SVC 0xef000000

/* In the status register. */
#define DC_THUMB_STATE 0x20
#define DC_IF_THEN_STATE 0x0600fc00

#define DC_SYS_MMAP SYS_mmap2
#define DC_SYS_FSTAT SYS_fstat64
#define DC_SYS_FSTATAT SYS_fstatat64
#define DC_SYS_GETRLIMIT SYS_ugetrlimit
#define DC_SYS_WITH_IDS(name) SYS_##name##32

#define DC_MMAP_OFFSET_UNIT 4096

/* A 64-bit argument starts at an even register. */
#define DC_FILE_OFFSET(offset) 0, (offset)

#define DC_IPC_LAYOUT 0x100 /* IPC_64 */

static inline long dc_general_call(long number)
{
    switch (number) {
    case SYS_fcntl64:
        return SYS_fcntl;
    case SYS_futex_time64:
        return SYS_futex;
    case SYS_io_pgetevents_time64:
        return SYS_io_pgetevents;
    case SYS_mq_timedreceive_time64:
        return SYS_mq_timedreceive;
    case SYS_ppoll_time64:
        return SYS_ppoll;
    case SYS_pselect6_time64:
        return SYS_pselect6;
    case SYS_recv:
        return SYS_recvfrom;
    case SYS_recvmmsg_time64:
        return SYS_recvmmsg;
    case SYS_send:
        return SYS_sendto;
    default:
        return number;
    }
}

/* The lowest bit of a pointer chooses the Thumb instruction set. */
static inline uintptr_t dc_code_address(uintptr_t pointer)
{
    return pointer & ~(uintptr_t)1;
}

#endif
