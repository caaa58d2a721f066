/* What every layer may need to know of x86_64 and its syscalls. */
#ifndef DEFCHECK_BASE_ARCH_H
#define DEFCHECK_BASE_ARCH_H

#include <stdint.h>
#include <sys/syscall.h>

/* As defcheck-spec's --target names it, and what that command needs to be told. */
#define DC_TARGET "x86_64"
#define DC_TARGET_OPTION ""

#define DC_ELF_MACHINE EM_X86_64
#define DC_AUDIT_ARCH AUDIT_ARCH_X86_64

/* Whether programs are run under qemu-user too, which differs from the kernel in small ways. */
#define DC_MAY_BE_EMULATED 0

/* How many bytes below the stack pointer a function may use. */
#define DC_RED_ZONE 128

/* The kernel lends no address past this unasked. */
#define DC_HIGHEST_ADDRESS (((uintptr_t)1 << 47) - 4096)

/* The forms of calls that take 64-bit sizes and offsets, and 32-bit user ids. */
#define DC_SYS_MMAP SYS_mmap
#define DC_SYS_FSTAT SYS_fstat
#define DC_SYS_FSTATAT SYS_newfstatat
#define DC_SYS_GETRLIMIT SYS_getrlimit
#define DC_SYS_WITH_IDS(name) SYS_##name

/* In bytes, for DC_SYS_MMAP. */
#define DC_MMAP_OFFSET_UNIT 1

/* The registers that give pread64 its offset. */
#define DC_FILE_OFFSET(offset) (offset)

/* Or-ed into a System V command, to get the layout that libc's structs have. */
#define DC_IPC_LAYOUT 0

/* The older call of which this one is a wider or a shorter form, or else the call itself. */
static inline long dc_general_call(long number)
{
    return number;
}

/* Where the code that a function pointer leads to starts. */
static inline uintptr_t dc_code_address(uintptr_t pointer)
{
    return pointer;
}

#endif
