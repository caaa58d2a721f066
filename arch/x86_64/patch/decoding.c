#include "decoding.h"

#include "runtime/base/hash.h"

#include <Zydis/Decoder.h>
#include <string.h>

#define RECENT_BITS 8
#define PUSH_REGISTER 0x50
#define VECTOR_WIDTH 16
#define SYNCHRONISING_RUN 64
#define REGISTER_DIRECT 3 /* in ModRM's mod field */
#define HAS_SIB 4         /* in its r/m field; as an index, none */
#define NO_BASE 5         /* in r/m or a SIB's base, if mod is 0 */
#define OPCODE_TO_REG 2   /* the bit that makes ModRM's reg the destination */

static ZydisDecoder decoder;

void dc_decoding_start(void)
{
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
}

static bool is_vector_move(ZydisMnemonic mnemonic)
{
    switch (mnemonic) {
    case ZYDIS_MNEMONIC_MOVAPD:
    case ZYDIS_MNEMONIC_MOVAPS:
    case ZYDIS_MNEMONIC_MOVDQA:
    case ZYDIS_MNEMONIC_MOVDQU:
    case ZYDIS_MNEMONIC_MOVSS:
    case ZYDIS_MNEMONIC_MOVUPS:
    case ZYDIS_MNEMONIC_PXOR:
    case ZYDIS_MNEMONIC_XORPS:
        return true;
    default:
        return false;
    }
}

static enum dc_action action_of(const ZydisDecodedInstruction *raw)
{
    switch (raw->mnemonic) {
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_LEA:
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_MOV:
        return DC_PLAIN;
    case ZYDIS_MNEMONIC_IMUL:
        return raw->raw.imm[0].size ? DC_PLAIN : DC_OTHER;
    case ZYDIS_MNEMONIC_NOP:
    case ZYDIS_MNEMONIC_INT3:
        return DC_PADDING;
    case ZYDIS_MNEMONIC_PUSH:
        return raw->length <= 2 && raw->opcode / 8 == PUSH_REGISTER / 8 && raw->operand_width != 16
                   ? DC_PUSH
                   : DC_OTHER;
    case ZYDIS_MNEMONIC_CALL:
        return DC_CALL;
    case ZYDIS_MNEMONIC_JMP:
        return raw->raw.imm[0].is_relative ? DC_JUMP : DC_COMPUTED_JUMP;
    case ZYDIS_MNEMONIC_RET:
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
        return DC_DEAD_END;
    default:
        return raw->raw.imm[0].is_relative     ? DC_BRANCH
               : is_vector_move(raw->mnemonic) ? DC_PLAIN
                                               : DC_OTHER;
    }
}

/* Vector prefixes extend no register here, so r12 and r13 pass for rsp and rbp: the safe side. */
static void describe_address(const ZydisDecodedInstruction *raw, struct dc_instruction *decoded)
{
    bool has_sib = raw->raw.modrm.rm == HAS_SIB;
    int base = has_sib ? raw->raw.sib.base : raw->raw.modrm.rm;
    decoded->has_address = true;
    decoded->has_index = has_sib && (raw->raw.sib.index != HAS_SIB || raw->raw.rex.X);
    decoded->displacement = raw->raw.disp.value;
    decoded->width = is_vector_move(raw->mnemonic) ? VECTOR_WIDTH : 4U << raw->raw.rex.W;
    if (raw->raw.modrm.mod != 0 || base != NO_BASE) {
        decoded->base = base | raw->raw.rex.B << 3;
    } else if (!has_sib) {
        decoded->relative_field = raw->raw.disp.offset;
        decoded->target = decoded->end + raw->raw.disp.value;
    }
}

static void describe_registers(const ZydisDecodedInstruction *raw, struct dc_instruction *decoded)
{
    int reg = raw->raw.modrm.reg | raw->raw.rex.R << 3;
    int rm = decoded->has_address ? DC_NO_REGISTER : raw->raw.modrm.rm | raw->raw.rex.B << 3;
    bool is_to_reg = raw->mnemonic == ZYDIS_MNEMONIC_LEA || raw->opcode & OPCODE_TO_REG;
    if (!raw->raw.modrm.offset) {
        bool is_in_opcode = raw->mnemonic == ZYDIS_MNEMONIC_MOV && decoded->has_immediate;
        rm = is_in_opcode ? (raw->opcode & 7) | raw->raw.rex.B << 3 : 0;
    }
    if (!raw->raw.modrm.offset ||
        (decoded->has_immediate && raw->mnemonic != ZYDIS_MNEMONIC_IMUL)) {
        reg = DC_NO_REGISTER;
        is_to_reg = false;
    }
    decoded->registers = (reg < 0 ? 0 : 1U << reg) | (rm < 0 ? 0 : 1U << rm);
    if (raw->raw.rex.W &&
        (raw->mnemonic == ZYDIS_MNEMONIC_MOV || raw->mnemonic == ZYDIS_MNEMONIC_LEA ||
         raw->mnemonic == ZYDIS_MNEMONIC_ADD || raw->mnemonic == ZYDIS_MNEMONIC_SUB ||
         raw->mnemonic == ZYDIS_MNEMONIC_AND)) {
        decoded->destination = is_to_reg ? reg : rm;
        decoded->source = is_to_reg ? rm : reg;
    }
}

static bool decode_anew(const struct dc_function *function, size_t offset,
                        struct dc_instruction *decoded)
{
    ZydisDecodedInstruction raw;
    if (ZYAN_FAILED(ZydisDecoderDecodeInstruction(
            &decoder, NULL, function->planning->code.bytes + offset, function->end - offset, &raw)))
        return false;
    *decoded = (struct dc_instruction){
        .offset = offset,
        .end = offset + raw.length,
        .action = action_of(&raw),
        .mnemonic = raw.mnemonic,
        .destination = DC_NO_REGISTER,
        .source = DC_NO_REGISTER,
        .has_immediate = raw.raw.imm[0].size,
        .immediate = raw.raw.imm[0].value.s,
        .base = DC_NO_REGISTER,
    };
    if (raw.raw.modrm.offset && raw.raw.modrm.mod != REGISTER_DIRECT &&
        decoded->action != DC_PADDING)
        describe_address(&raw, decoded);
    if (decoded->action == DC_PLAIN && !is_vector_move(raw.mnemonic))
        describe_registers(&raw, decoded);
    if (raw.raw.imm[0].is_relative) {
        decoded->relative_field = raw.raw.imm[0].size == 32 ? raw.raw.imm[0].offset : 0;
        decoded->target = decoded->end + decoded->immediate;
        dc_note_target(function->planning, decoded->target);
    }
    return true;
}

/* Prologues repeat a few short instructions, so those are remembered by their first four bytes. */
bool dc_decode(const struct dc_function *function, size_t offset, struct dc_instruction *decoded)
{
    static struct known {
        uint32_t bytes;
        struct dc_instruction instruction; /* at offset 0 */
    } recent[1 << RECENT_BITS];
    uint32_t bytes;
    if (offset >= function->end)
        return false;
    memcpy(&bytes, function->planning->code.bytes + offset, sizeof bytes);
    struct known *known = &recent[dc_hash(bytes, RECENT_BITS)];
    if (known->bytes == bytes && known->instruction.end) {
        *decoded = known->instruction;
        decoded->offset = offset;
        decoded->end += offset;
        return decoded->end <= function->end;
    }
    if (!decode_anew(function, offset, decoded))
        return false;
    if (decoded->end - offset <= sizeof bytes && decoded->action < DC_CALL) {
        *known = (struct known){bytes, *decoded};
        known->instruction.end -= offset;
    }
    return true;
}

/* Of any 15 offsets in a row, one starts an instruction. If all paths meet, they are on the true
 * one. */
size_t dc_instruction_before(const struct dc_function *function, size_t offset)
{
    if (offset - function->start <= SYNCHRONISING_RUN)
        return function->start;
    size_t at = offset - SYNCHRONISING_RUN;
    for (unsigned paths = (1 << ZYDIS_MAX_INSTRUCTION_LENGTH) - 1; paths && at <= offset;
         paths >>= 1, at++) {
        ZydisDecodedInstruction raw;
        if (paths == 1)
            return at;
        if (paths & 1 &&
            ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(
                &decoder, NULL, function->planning->code.bytes + at, function->end - at, &raw)))
            paths |= 1U << raw.length;
    }
    return function->start;
}

bool dc_add_call_site(const struct dc_function *function, const struct dc_instruction *first,
                      const struct dc_instruction *last, struct dc_recipe recipe)
{
    size_t length = last->end - first->offset;
    if (length < DC_CALL_SIZE || length > DC_LONGEST_CALL ||
        (last != first && last->relative_field))
        return false;
    recipe.length = length;
    recipe.before = last->offset - first->offset;
    recipe.relative_field = first->relative_field;
    if (first->relative_field)
        recipe.target = function->planning->code.address + first->target;
    return dc_add_stock_site(function->planning, first->offset, recipe);
}
