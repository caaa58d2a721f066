/*
 *     in Thumb state, the instruction before the svc
 *     push {lr}
 *     bl   GATE          lr then points at the next word
 *     .word AFTER_SVC
 */
#include "runtime/patch/trampoline.h"

#include "encodings.h"

#include <string.h>

#define ARM_PUSH_LR 0xe52de004
#define ARM_NOP 0xe1a00000

#define THUMB_PUSH_LR 0xb500

const size_t dc_trampoline_size = 16, dc_trampoline_reach = (size_t)15 << 20;

void dc_write_gate(uint8_t *gate, void (*entry)(void))
{
    memcpy(gate, (const uint32_t[]){DC_ARM_LOAD_PC_FROM_NEXT_WORD, (uintptr_t)entry}, 8);
}

void dc_write_trampoline(uint8_t *trampoline, const struct dc_site *site, const uint8_t *gate)
{
    uint32_t *words = (uint32_t *)trampoline;
    if (site->start & 1) {
        memcpy(words, (const uint16_t[]){DC_THUMB_NOP, DC_THUMB_NOP, DC_THUMB_NOP, THUMB_PUSH_LR},
               8);
        memcpy(words, (const void *)dc_code_address(site->start), site->before);
        dc_put_thumb_branch((uint16_t *)&words[2], DC_THUMB_BLX, gate);
        words[3] = site->start + site->before + sizeof(uint16_t);
    } else {
        words[0] = ARM_NOP;
        words[1] = ARM_PUSH_LR;
        dc_put_arm_branch(&words[2], DC_ARM_BL, gate);
        words[3] = site->start + sizeof(uint32_t);
    }
}

void dc_write_jump(const struct dc_site *site, const uint8_t *trampoline)
{
    if (site->start & 1)
        dc_put_thumb_branch((uint16_t *)dc_code_address(site->start), DC_THUMB_B, trampoline);
    else
        dc_put_arm_branch((uint32_t *)site->start, DC_ARM_B, trampoline);
}

uintptr_t dc_trampoline_original(const struct dc_site *site, size_t offset)
{
    /* From the push on, the stack differs. */
    return offset < 8 ? dc_code_address(site->start) + dc_min(offset, site->before) : 0;
}
