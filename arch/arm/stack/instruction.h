/* What an ARM or Thumb instruction does to the registers and the stack. */
#ifndef DEFCHECK_STACK_ARM_INSTRUCTION_H
#define DEFCHECK_STACK_ARM_INSTRUCTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum dc_arm_register {
    DC_ARM_THUMB_FP = 7,
    DC_ARM_FP = 11,
    DC_ARM_IP,
    DC_ARM_SP,
    DC_ARM_LR,
    DC_ARM_PC,
    DC_ARM_REGISTERS,
    DC_ARM_NO_REGISTER = DC_ARM_REGISTERS,
};

/* A set of registers has a bit for each. */
#define DC_ARM_CALLEE_SAVED 0x0ff0

/* A module's segment of code. Addresses have 32 bits, so that any machine can study a file. */
struct dc_arm_code {
    uint32_t start, end;
    void (*read)(uint32_t address, void *to, size_t size);
};

enum dc_arm_action {
    DC_ARM_COMPUTES, /* anything else: only `written` and `literal` matter */
    DC_ARM_ADDS,     /* destination = base + constant, plus or minus addend; either may be absent */
    DC_ARM_LOADS,    /* `registers` from base + constant on, then base += base_change */
    DC_ARM_STORES,
    DC_ARM_COMPARES, /* with the constant */
    DC_ARM_CALLS,
    DC_ARM_JUMPS,          /* to the constant */
    DC_ARM_JUMPS_BY_TABLE, /* of distances in halfwords; the constant is the size of each */
    DC_ARM_JUMPS_AHEAD,    /* into a row of jumps */
    DC_ARM_TRAPS,
};

#define DC_ARM_ALWAYS 0

struct dc_arm_instruction {
    enum dc_arm_action action;
    uint8_t size;
    uint8_t condition; /* equal conditions have equal numbers */
    uint16_t written;
    uint8_t destination, base, addend;
    bool subtracts;
    int32_t constant, base_change;
    uint8_t register_count, registers[DC_ARM_REGISTERS];
    uint32_t literal, literal_size; /* data that it loads from among the code */
};

/* Serves one thread at a time. */
struct dc_arm_decoder;
extern const size_t dc_arm_decoder_size;

/* Makes a decoder in zeroed memory of that size, and allocates no other. NULL if that fails. */
struct dc_arm_decoder *dc_arm_decoder_make(void *memory);

/* The lowest bit of the address says Thumb. False if there is no instruction. */
bool dc_arm_decode(struct dc_arm_decoder *decoder, const struct dc_arm_code *code, uint32_t address,
                   struct dc_arm_instruction *instruction);

#endif
