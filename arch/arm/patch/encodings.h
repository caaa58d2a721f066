/* Encodings that the planner and the trampolines share. */
#ifndef DEFCHECK_ARM_PATCH_ENCODINGS_H
#define DEFCHECK_ARM_PATCH_ENCODINGS_H

#include "runtime/base/base.h"

#define DC_ARM_LOAD_PC_FROM_NEXT_WORD 0xe51ff004
#define DC_ARM_B 0xea000000
#define DC_ARM_BL 0xeb000000
#define DC_ARM_PC_AHEAD 8

#define DC_THUMB_NOP 0xbf00
#define DC_THUMB_B 0x9000 /* the second halfwords of the 32-bit branches */
#define DC_THUMB_BLX 0xc000
#define DC_THUMB_PC_AHEAD 4

/* Loads of a word from beside the code, and the first halfword of the wide one. */
#define DC_THUMB_LOAD_LITERAL 0x4800
#define DC_THUMB_LOAD_LITERAL_MASK 0xf800
#define DC_THUMB_WIDE_LOAD_LITERAL 0xf8df
#define DC_THUMB_FIRST_WIDE 0xe800 /* a halfword from here up starts a 32-bit instruction */

static inline void dc_put_arm_branch(uint32_t *at, uint32_t opcode, const uint8_t *target)
{
    *at = opcode | (((uintptr_t)target - (uintptr_t)at - DC_ARM_PC_AHEAD) >> 2 & 0xffffff);
}

/* Bits 23 and 22 of the distance are stored as whether each equals its sign. */
static inline void dc_put_thumb_branch(uint16_t *at, uint16_t opcode, const uint8_t *target)
{
    uint32_t distance = (uintptr_t)target - (uintptr_t)at - DC_THUMB_PC_AHEAD;
    uint32_t sign = distance >> 31;
    uint32_t high = (distance >> 23 & 1) == sign, low = (distance >> 22 & 1) == sign;
    at[0] = 0xf000 | sign << 10 | (distance >> 12 & 0x3ff);
    at[1] = opcode | high << 13 | low << 11 | (distance >> 1 & 0x7ff);
}

#endif
