/* Wrapped calls of libraries' functions, and the relocations that refer to them. */
#ifndef DEFCHECK_LIBRARIES_ARCH_H
#define DEFCHECK_LIBRARIES_ARCH_H

#define DC_THUNK_SIZE 8
#define DC_CORE_WORDS 4
#define DC_FRAME_SIZE 832

#ifndef __ASSEMBLER__
#include <elf.h>
#include <stdbool.h>

typedef Elf32_Rel dc_relocation;

#define DC_DT_RELOCATIONS DT_REL
#define DC_DT_RELOCATIONS_SIZE DT_RELSZ
#define DC_DT_RELATIVE_COUNT DT_RELCOUNT
#define DC_RELOCATION_SYMBOL ELF32_R_SYM

static inline bool dc_gives_address(const dc_relocation *relocation)
{
    unsigned type = ELF32_R_TYPE(relocation->r_info);
    return type == R_ARM_JUMP_SLOT || type == R_ARM_GLOB_DAT || type == R_ARM_ABS32;
}

#endif
#endif
