/* Wrapped calls of libraries' functions, and the relocations that refer to them. */
#ifndef DEFCHECK_LIBRARIES_ARCH_H
#define DEFCHECK_LIBRARIES_ARCH_H

#define DC_THUNK_SIZE 16
#define DC_CORE_WORDS 8    /* the six for arguments, then rax and r10 */
#define DC_FRAME_SIZE 1496 /* with the return address, a multiple of 16 */

#ifndef __ASSEMBLER__
#include <elf.h>
#include <stdbool.h>

typedef Elf64_Rela dc_relocation;

#define DC_DT_RELOCATIONS DT_RELA
#define DC_DT_RELOCATIONS_SIZE DT_RELASZ
#define DC_DT_RELATIVE_COUNT DT_RELACOUNT
#define DC_RELOCATION_SYMBOL ELF64_R_SYM

static inline bool dc_gives_address(const dc_relocation *relocation)
{
    unsigned type = ELF64_R_TYPE(relocation->r_info);
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_X86_64_64;
}

#endif
#endif
