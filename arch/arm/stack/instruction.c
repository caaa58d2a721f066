/* Decodes with a private copy of Capstone, which is kept away from malloc and stdio. */
#include "instruction.h"

#include <capstone/capstone.h>
#include <string.h>

#define ARENA_SIZE 32768
#define LONGEST_IF_THEN 4

struct dc_arm_decoder {
    csh handles[2]; /* for ARM and Thumb */
    cs_insn decoded;
    cs_detail detail;
    uint32_t if_then_continues_at; /* or 0 */
    size_t arena_used, last_size;
    _Alignas(max_align_t) char arena[ARENA_SIZE];
};

const size_t dc_arm_decoder_size = sizeof(struct dc_arm_decoder);

/* Capstone keeps a few tables for each handle. Version 5 also frees a string as soon as it is used.
 */
static _Thread_local struct dc_arm_decoder *current;

/* These take the place of the archive's other instruction sets, which are ten times the size. */
#define LEAVE_OUT(set)                                                            \
    cs_err set##_global_init(void) __attribute__((alias("refuse_architecture"))); \
    cs_err set##_option(void) __attribute__((alias("refuse_architecture")))

static cs_err refuse_architecture(void)
{
    return CS_ERR_ARCH;
}

LEAVE_OUT(AArch64);
LEAVE_OUT(BPF);
LEAVE_OUT(EVM);
LEAVE_OUT(M680X);
LEAVE_OUT(M68K);
LEAVE_OUT(Mips);
LEAVE_OUT(MOS65XX);
LEAVE_OUT(PPC);
LEAVE_OUT(RISCV);
LEAVE_OUT(SH);
LEAVE_OUT(Sparc);
LEAVE_OUT(SystemZ);
LEAVE_OUT(TMS320C64x);
LEAVE_OUT(TRICORE);
LEAVE_OUT(WASM);
LEAVE_OUT(X86);
LEAVE_OUT(XCore);

static void *allocate(size_t size)
{
    size += -size % _Alignof(max_align_t);
    if (size > ARENA_SIZE - current->arena_used)
        return NULL;
    current->arena_used += current->last_size = size;
    return current->arena + current->arena_used - size;
}

static void *allocate_array(size_t count, size_t size)
{
    return allocate(count * size);
}

static void *refuse_to_resize(void *block, size_t size)
{
    (void)block, (void)size;
    return NULL;
}

static void release_if_last(void *block)
{
    if (block != current->arena + current->arena_used - current->last_size)
        return;
    /* allocate_array counts on zeros. */
    memset(block, 0, current->last_size);
    current->arena_used -= current->last_size;
    current->last_size = 0;
}

static int format_nothing(char *text, size_t size, const char *format, va_list arguments)
{
    (void)size, (void)format, (void)arguments;
    *text = '\0';
    return 0;
}

struct dc_arm_decoder *dc_arm_decoder_make(void *memory)
{
    static const cs_opt_mem services = {allocate, allocate_array, refuse_to_resize, release_if_last,
                                        format_nothing};
    struct dc_arm_decoder *decoder = current = memory;
    decoder->decoded.detail = &decoder->detail;
    cs_option(0, CS_OPT_MEM, (size_t)&services);
    for (int is_thumb = 0; is_thumb < 2; is_thumb++) {
        csh *handle = &decoder->handles[is_thumb];
        if (cs_open(CS_ARCH_ARM, is_thumb ? CS_MODE_THUMB : CS_MODE_ARM, handle) != CS_ERR_OK)
            return NULL;
        cs_option(*handle, CS_OPT_DETAIL, CS_OPT_ON);
    }
    return decoder;
}

static uint8_t number_of(int name)
{
    if (name >= ARM_REG_R0 && name <= ARM_REG_R12)
        return (uint8_t)(name - ARM_REG_R0);
    return name == ARM_REG_SP   ? DC_ARM_SP
           : name == ARM_REG_LR ? DC_ARM_LR
           : name == ARM_REG_PC ? DC_ARM_PC
                                : DC_ARM_NO_REGISTER;
}

static uint8_t register_in(const cs_arm_op *operand)
{
    return operand->type == ARM_OP_REG ? number_of(operand->reg) : DC_ARM_NO_REGISTER;
}

static int32_t width_of(const cs_arm_op *operand)
{
    return operand->reg >= ARM_REG_D0 && operand->reg <= ARM_REG_D31 ? 8 : 4;
}

static void note_written(struct dc_arm_instruction *instruction, uint8_t number)
{
    if (number != DC_ARM_NO_REGISTER)
        instruction->written |= 1 << number;
}

static void note_operands(struct dc_arm_instruction *instruction, const cs_insn *decoded,
                          uint32_t aligned_pc)
{
    const cs_arm *arm = &decoded->detail->arm;
    for (const cs_arm_op *operand = arm->operands; operand < arm->operands + arm->op_count;
         operand++) {
        if (operand->access & CS_AC_WRITE || decoded->id == ARM_INS_MRC)
            note_written(instruction, register_in(operand));
        if (operand->type != ARM_OP_MEM)
            continue;
        bool is_post_indexed = operand + 1 < arm->operands + arm->op_count;
        if (arm->writeback || is_post_indexed)
            note_written(instruction, number_of(operand->mem.base));
        if (operand->mem.base == ARM_REG_PC && !operand->mem.index) {
            instruction->literal = aligned_pc + (uint32_t)operand->mem.disp;
            instruction->literal_size = decoded->id == ARM_INS_LDRD ? 8 : width_of(arm->operands);
        }
    }
}

/* Whatever has a shifted operand is left as a computation. */
static void take_sum(struct dc_arm_instruction *instruction, const cs_arm *arm, bool has_base)
{
    const cs_arm_op *last = &arm->operands[arm->op_count - 1];
    uint8_t base = has_base ? register_in(last - 1) : DC_ARM_NO_REGISTER;
    if (base == DC_ARM_PC && register_in(arm->operands) == DC_ARM_PC && last->shift.value == 2)
        instruction->action = DC_ARM_JUMPS_AHEAD;
    if (last->shift.type || arm->op_count != (has_base && arm->op_count > 2 ? 3 : 2))
        return;
    instruction->action = DC_ARM_ADDS;
    instruction->destination = register_in(arm->operands);
    instruction->base = base;
    instruction->addend = register_in(last);
    if (last->type == ARM_OP_IMM)
        instruction->constant = (int32_t)(instruction->subtracts ? 0U - last->imm : 0U + last->imm);
}

static void take_single_transfer(struct dc_arm_instruction *instruction, const cs_arm *arm,
                                 enum dc_arm_action action, uint8_t count)
{
    const cs_arm_op *memory = &arm->operands[count], *step = memory + 1;
    bool is_post_indexed = arm->op_count > count + 1;
    if (memory->type != ARM_OP_MEM || memory->mem.index ||
        (is_post_indexed && step->type != ARM_OP_IMM))
        return;
    instruction->action = action;
    instruction->base = number_of(memory->mem.base);
    instruction->constant = memory->mem.disp;
    if (is_post_indexed)
        instruction->base_change = step->subtracted && step->imm > 0 ? -step->imm : step->imm;
    else if (arm->writeback)
        instruction->base_change = memory->mem.disp;
    while (instruction->register_count < count) {
        uint8_t index = instruction->register_count++;
        instruction->registers[index] = register_in(&arm->operands[index]);
    }
}

enum list_form {
    ASCENDING = 0,
    DESCENDING = 1,
    ON_STACK = 2, /* the base is not among the operands */
    SKIPS_A_WORD = 4,
};

static void take_list(struct dc_arm_instruction *instruction, const cs_arm *arm,
                      enum dc_arm_action action, unsigned form)
{
    int32_t size = 0;
    instruction->action = action;
    instruction->base = form & ON_STACK ? DC_ARM_SP : register_in(arm->operands);
    instruction->written = 0;
    for (size_t i = form & ON_STACK ? 0 : 1; i < arm->op_count; i++) {
        uint8_t number = register_in(&arm->operands[i]);
        size += width_of(&arm->operands[i]);
        if (number != DC_ARM_NO_REGISTER && instruction->register_count < DC_ARM_REGISTERS)
            instruction->registers[instruction->register_count++] = number;
        if (action == DC_ARM_LOADS)
            note_written(instruction, number);
    }
    instruction->constant = form & DESCENDING ? -size : form & SKIPS_A_WORD ? 4 : 0;
    if (form & ON_STACK || arm->writeback) {
        instruction->base_change = form & DESCENDING ? -size : size;
        note_written(instruction, instruction->base);
    }
}

static bool take_transfer(struct dc_arm_instruction *instruction, unsigned id, const cs_arm *arm)
{
    if (id == ARM_INS_LDR || id == ARM_INS_LDRD)
        take_single_transfer(instruction, arm, DC_ARM_LOADS, id == ARM_INS_LDR ? 1 : 2);
    else if (id == ARM_INS_STR || id == ARM_INS_STRD)
        take_single_transfer(instruction, arm, DC_ARM_STORES, id == ARM_INS_STR ? 1 : 2);
    else if (id == ARM_INS_POP || id == ARM_INS_VPOP)
        take_list(instruction, arm, DC_ARM_LOADS, ON_STACK | ASCENDING);
    else if (id == ARM_INS_PUSH || id == ARM_INS_VPUSH)
        take_list(instruction, arm, DC_ARM_STORES, ON_STACK | DESCENDING);
    else if (id == ARM_INS_LDM || id == ARM_INS_VLDMIA)
        take_list(instruction, arm, DC_ARM_LOADS, ASCENDING);
    else if (id == ARM_INS_STM || id == ARM_INS_VSTMIA)
        take_list(instruction, arm, DC_ARM_STORES, ASCENDING);
    else if (id == ARM_INS_LDMIB)
        take_list(instruction, arm, DC_ARM_LOADS, ASCENDING | SKIPS_A_WORD);
    else if (id == ARM_INS_STMIB)
        take_list(instruction, arm, DC_ARM_STORES, ASCENDING | SKIPS_A_WORD);
    else if (id == ARM_INS_LDMDB)
        take_list(instruction, arm, DC_ARM_LOADS, DESCENDING);
    else if (id == ARM_INS_STMDB || id == ARM_INS_VSTMDB)
        take_list(instruction, arm, DC_ARM_STORES, DESCENDING);
    else
        return false;
    return true;
}

static void take_action(struct dc_arm_instruction *instruction, unsigned id, const cs_arm *arm)
{
    const cs_arm_op *last = &arm->operands[arm->op_count ? arm->op_count - 1 : 0];
    switch (id) {
    case ARM_INS_SUB:
    case ARM_INS_SUBW:
        instruction->subtracts = true;
        __attribute__((fallthrough));
    case ARM_INS_ADD:
    case ARM_INS_ADDW:
        take_sum(instruction, arm, true);
        break;
    case ARM_INS_MOV:
    case ARM_INS_MOVW:
        take_sum(instruction, arm, false);
        break;
    case ARM_INS_BX:
        instruction->action = DC_ARM_ADDS;
        instruction->destination = DC_ARM_PC;
        instruction->addend = register_in(last);
        note_written(instruction, DC_ARM_PC);
        break;
    case ARM_INS_CMP:
        if (last->type == ARM_OP_IMM) {
            instruction->action = DC_ARM_COMPARES;
            instruction->constant = last->imm;
        }
        break;
    case ARM_INS_BL:
    case ARM_INS_BLX:
        instruction->action = DC_ARM_CALLS;
        break;
    case ARM_INS_CBZ:
    case ARM_INS_CBNZ:
        instruction->condition = ARM_CC_AL; /* which no other instruction has */
        __attribute__((fallthrough));
    case ARM_INS_B:
        instruction->action = DC_ARM_JUMPS;
        instruction->constant = last->imm;
        break;
    case ARM_INS_TBB:
    case ARM_INS_TBH:
        instruction->action = last->mem.base == ARM_REG_PC ? DC_ARM_JUMPS_BY_TABLE : DC_ARM_TRAPS;
        instruction->constant = id == ARM_INS_TBB ? 1 : 2;
        break;
    case ARM_INS_SVC:
        note_written(instruction, 0);
        break;
    case ARM_INS_UDF:
    case ARM_INS_TRAP:
    case ARM_INS_BKPT:
        instruction->action = DC_ARM_TRAPS;
        break;
    default:
        break;
    }
}

static bool run_capstone(struct dc_arm_decoder *decoder, const uint8_t *bytes, size_t size,
                         uint32_t address)
{
    uint64_t start = address & ~1U;
    return cs_disasm_iter(decoder->handles[address & 1], &bytes, &size, &start, &decoder->decoded);
}

/* Capstone would lend the conditions of an IT block to whatever it decodes next. */
static void leave_if_then(struct dc_arm_decoder *decoder)
{
    static const uint8_t thumb_nop[] = {0x00, 0xbf};
    for (int i = 0; i < LONGEST_IF_THEN; i++)
        run_capstone(decoder, thumb_nop, sizeof thumb_nop, 1);
}

bool dc_arm_decode(struct dc_arm_decoder *decoder, const struct dc_arm_code *code, uint32_t address,
                   struct dc_arm_instruction *instruction)
{
    uint8_t bytes[4];
    uint32_t start = address & ~1U;
    if (start < code->start || start >= code->end || address % 4 == 2)
        return false;
    size_t size = code->end - start < sizeof bytes ? code->end - start : sizeof bytes;
    code->read(start, bytes, size);
    current = decoder;
    if (decoder->if_then_continues_at && decoder->if_then_continues_at != address) {
        leave_if_then(decoder);
        decoder->if_then_continues_at = 0;
    }
    if (!run_capstone(decoder, bytes, size, address))
        return false;

    const cs_insn *decoded = &decoder->decoded;
    const cs_arm *arm = &decoder->detail.arm;
    bool is_conditional = arm->cc != ARM_CC_AL && arm->cc != ARM_CC_INVALID;
    bool is_in_if_then =
        decoded->id == ARM_INS_IT || (decoder->if_then_continues_at && is_conditional);
    decoder->if_then_continues_at = is_in_if_then ? address + decoded->size : 0;
    *instruction = (struct dc_arm_instruction){
        .size = (uint8_t)decoded->size,
        .condition = is_conditional && decoded->id != ARM_INS_IT ? arm->cc : DC_ARM_ALWAYS,
        .base = DC_ARM_NO_REGISTER,
        .addend = DC_ARM_NO_REGISTER,
    };
    note_operands(instruction, decoded, (start & ~3U) + (address & 1 ? 4 : 8));
    if (!take_transfer(instruction, decoded->id, arm))
        take_action(instruction, decoded->id, arm);
    return true;
}
