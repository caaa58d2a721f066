/*
 *     in Thumb state, the instruction before the svc
 *     push {lr}
 *     bl   GATE          lr then points at the next word
 *     .word AFTER_SVC
 */
#include "runtime/patch/trampoline.h"

#include <string.h>

#define ARM_LOAD_PC_FROM_NEXT_WORD 0xe51ff004
#define ARM_PUSH_LR 0xe52de004
#define ARM_NOP 0xe1a00000
#define ARM_B 0xea000000
#define ARM_BL 0xeb000000
#define ARM_PC_AHEAD 8

#define THUMB_PUSH_LR 0xb500
#define THUMB_NOP 0xbf00
#define THUMB_B 0x9000 /* the second halfwords of the 32-bit branches */
#define THUMB_BLX 0xc000
#define THUMB_PC_AHEAD 4

const size_t dc_trampoline_size = 16, dc_trampoline_reach = (size_t)15 << 20;

static void put_arm_branch(uint32_t *at, uint32_t opcode, const uint8_t *target)
{
    *at = opcode | (((uintptr_t)target - (uintptr_t)at - ARM_PC_AHEAD) >> 2 & 0xffffff);
}

/* Bits 23 and 22 of the distance are stored as whether each equals its sign. */
static void put_thumb_branch(uint16_t *at, uint16_t opcode, const uint8_t *target)
{
    uint32_t distance = (uintptr_t)target - (uintptr_t)at - THUMB_PC_AHEAD;
    uint32_t sign = distance >> 31;
    uint32_t high = (distance >> 23 & 1) == sign, low = (distance >> 22 & 1) == sign;
    at[0] = 0xf000 | sign << 10 | (distance >> 12 & 0x3ff);
    at[1] = opcode | high << 13 | low << 11 | (distance >> 1 & 0x7ff);
}

void dc_write_gate(uint8_t *gate, void (*entry)(void))
{
    memcpy(gate, (const uint32_t[]){ARM_LOAD_PC_FROM_NEXT_WORD, (uintptr_t)entry}, 8);
}

void dc_write_trampoline(uint8_t *trampoline, const struct dc_site *site, const uint8_t *gate)
{
    uint32_t *words = (uint32_t *)trampoline;
    if (site->start & 1) {
        memcpy(words, (const uint16_t[]){THUMB_NOP, THUMB_NOP, THUMB_NOP, THUMB_PUSH_LR}, 8);
        memcpy(words, (const void *)dc_code_address(site->start), site->before);
        put_thumb_branch((uint16_t *)&words[2], THUMB_BLX, gate);
        words[3] = site->start + site->before + sizeof(uint16_t);
    } else {
        words[0] = ARM_NOP;
        words[1] = ARM_PUSH_LR;
        put_arm_branch(&words[2], ARM_BL, gate);
        words[3] = site->start + sizeof(uint32_t);
    }
}

void dc_write_jump(const struct dc_site *site, const uint8_t *trampoline)
{
    if (site->start & 1)
        put_thumb_branch((uint16_t *)dc_code_address(site->start), THUMB_B, trampoline);
    else
        put_arm_branch((uint32_t *)site->start, ARM_B, trampoline);
}

uintptr_t dc_trampoline_original(const struct dc_site *site, size_t offset)
{
    /* From the push on, the stack differs. */
    return offset < 8 ? dc_code_address(site->start) + dc_min(offset, site->before) : 0;
}
