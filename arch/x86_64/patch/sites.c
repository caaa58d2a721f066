/*
 * A syscall instruction has 2 bytes and a jump needs 5. A function's first instruction is never
 * overwritten: breakpoints, uprobes and other patchers expect to find it there.
 */
#include "runtime/patch/plan.h"
#include "sizes.h"

#include <Zydis/Decoder.h>
#include <string.h>

#define SYSCALL_BYTES "\x0f\x05"
#define MAX_FUNCTION_SIZE 65536

/* libgcc's look-up in .eh_frame_hdr. */
struct unwind_bases {
    void *text, *data, *function;
};
const struct frame_description {
    uint32_t length, common_part;
    int32_t start;
    uint32_t size;
} *_Unwind_Find_FDE(void *address, struct unwind_bases *bases);

enum kind {
    FIXED,
    MOVABLE,
    SYSCALL,
    RETURN,
    LANDING_MARK, /* endbr64 */
};

struct instruction {
    uint16_t offset;
    uint8_t length;
    uint8_t kind;
    uint8_t relative_field;
};

/* Decoded only as far as is needed, which mostly ends at its last syscall. */
struct function {
    const struct dc_code *code;
    size_t start, size; /* in the section */
    size_t decoded;     /* bytes */
    size_t count;
    size_t first_unused; /* instruction that no site has taken */
    bool has_unknown_targets;
    struct instruction instructions[MAX_FUNCTION_SIZE];
    bool is_target[MAX_FUNCTION_SIZE];
};

static ZydisDecoder decoder;

static enum kind kind_of(const ZydisDecodedInstruction *decoded)
{
    switch (decoded->mnemonic) {
    case ZYDIS_MNEMONIC_SYSCALL:
        return SYSCALL;
    case ZYDIS_MNEMONIC_RET:
        return RETURN;
    case ZYDIS_MNEMONIC_ENDBR64:
        return LANDING_MARK;
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_LEA:
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_NEG:
    case ZYDIS_MNEMONIC_NOP:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_XOR:
        return MOVABLE;
    default:
        return FIXED;
    }
}

static bool decode_next(struct function *function)
{
    size_t at = function->start + function->decoded;
    ZydisDecodedInstruction decoded;
    if (function->decoded >= MAX_FUNCTION_SIZE - ZYDIS_MAX_INSTRUCTION_LENGTH ||
        ZYAN_FAILED(ZydisDecoderDecodeInstruction(&decoder, NULL, function->code->bytes + at,
                                                  function->code->size - at, &decoded))) {
        function->has_unknown_targets = true;
        return false;
    }
    bool is_rip_relative = decoded.raw.disp.size && decoded.raw.modrm.offset &&
                           decoded.raw.modrm.mod == 0 && decoded.raw.modrm.rm == 5;
    function->instructions[function->count++] =
        (struct instruction){function->decoded, decoded.length, kind_of(&decoded),
                             is_rip_relative ? decoded.raw.disp.offset : 0};
    function->decoded += decoded.length;
    size_t target = function->decoded + decoded.raw.imm[0].value.s;
    if (decoded.raw.imm[0].is_relative && target < function->size)
        function->is_target[target] = true;
    if (decoded.mnemonic == ZYDIS_MNEMONIC_JMP && !decoded.raw.imm[0].is_relative)
        function->has_unknown_targets = true;
    /* What lies between functions may be overwritten only if it is padding. */
    if (function->decoded > function->size && decoded.mnemonic != ZYDIS_MNEMONIC_NOP &&
        decoded.mnemonic != ZYDIS_MNEMONIC_SYSCALL)
        function->instructions[function->count - 1].kind = FIXED;
    return true;
}

static void decode_past(struct function *function, size_t offset)
{
    while (function->decoded <= offset && decode_next(function))
        continue;
}

static bool may_move(const struct function *function, size_t index)
{
    size_t entry = function->instructions[0].kind == LANDING_MARK;
    return index > entry && index >= function->first_unused && index < function->count &&
           function->instructions[index].kind == MOVABLE;
}

/* Overwrites the instructions from `first` to `last`, for the syscall at `call`. */
static bool try_site(struct function *function, size_t first, size_t call, size_t last,
                     struct dc_plan *plan)
{
    const struct instruction *all = function->instructions;
    size_t start = all[first].offset, end = all[last].offset + all[last].length;
    size_t before = all[call].offset - start;
    size_t after = last > call ? end - all[call].offset - SYSCALL_SIZE : 0;
    if (end - start < JUMP_SIZE || before > DC_MAX_MOVED || after > DC_MAX_MOVED)
        return false;
    struct dc_site site = {.start = function->code->address + function->start + start,
                           .replaced = end - start,
                           .before = before,
                           .after = after};
    for (size_t i = first, fields = 0; i <= dc_max(last, call); i++) {
        if (i > first && function->is_target[all[i].offset])
            return false;
        if (all[i].relative_field && fields == DC_MAX_RELATIVE_FIELDS)
            return false;
        if (all[i].relative_field)
            site.relative_fields[fields++] = all[i].offset - start + all[i].relative_field;
    }
    dc_plan_add(plan, function->code, site);
    function->first_unused = dc_max(last, call) + 1;
    return true;
}

/* If one instruction is room enough, the rest stay for whatever jumps straight to them. */
static bool try_narrow_sites(struct function *function, size_t call, size_t reach,
                             struct dc_plan *plan)
{
    for (size_t i = call - 1; call - i <= reach && may_move(function, i); i--)
        if (try_site(function, i, call, i, plan))
            return true;
    return false;
}

/* Overwriting several instructions is safe only if nothing jumps between them. */
static bool try_wide_sites(struct function *function, size_t call, struct dc_plan *plan)
{
    decode_past(function, function->size);
    for (size_t first = call; !function->has_unknown_targets; first--) {
        size_t last = call;
        do {
            if (try_site(function, first, call, last++, plan))
                return true;
        } while (may_move(function, last) ||
                 (last < function->count && function->instructions[last].kind == RETURN));
        if (!may_move(function, first - 1))
            break;
    }
    return false;
}

/* The index of the syscall instruction at the offset, or 0. */
static size_t find_call(struct function *function, size_t offset)
{
    decode_past(function, offset);
    size_t call = function->count - (function->count > 0);
    while (call && function->instructions[call].offset > offset)
        call--;
    const struct instruction *found = &function->instructions[call];
    return found->offset == offset && found->kind == SYSCALL ? call : 0;
}

static void plan_call(struct function *function, size_t offset, struct dc_plan *plan)
{
    size_t call = find_call(function, offset);
    if (call && !try_narrow_sites(function, call, 1, plan) &&
        !try_wide_sites(function, call, plan) &&
        !try_narrow_sites(function, call, DC_MAX_MOVED, plan))
        plan->uncertain++;
}

/* The unwind rules of clone end just before its syscall, so this asks about the byte before. */
static bool enter_function(struct function *function, const struct dc_code *code, size_t offset)
{
    struct unwind_bases bases;
    const struct frame_description *description =
        _Unwind_Find_FDE((void *)(code->address + offset - 1), &bases);
    size_t start = (uintptr_t)bases.function - code->address;
    if (!description || start > offset || description->size >= MAX_FUNCTION_SIZE)
        return false;
    if (function->code != code || function->start != start) {
        memset(function->is_target, 0, function->size);
        function->code = code;
        function->start = start;
        function->size = description->size;
        function->decoded = function->count = function->first_unused = 0;
        function->has_unknown_targets = false;
    }
    return true;
}

/* Unwinders know this call by its bytes, and its unwind rules start inside another instruction. */
static bool is_signal_return(const struct dc_code *code, size_t offset)
{
    static const uint8_t load_number[] = {0x48, 0xc7, 0xc0, SYS_rt_sigreturn, 0, 0, 0};
    return offset >= sizeof load_number &&
           memcmp(code->bytes + offset - sizeof load_number, load_number, sizeof load_number) == 0;
}

/* clone's child ends with this call, and may have no thread-local storage, which ours need. */
static bool ends_cloned_child(const struct dc_code *code, size_t offset)
{
    static const uint8_t exit_with_result[] = {0x48, 0x89, 0xc7, 0xb8, SYS_exit, 0, 0, 0};
    const size_t size = sizeof exit_with_result;
    return offset >= size && memcmp(code->bytes + offset - size, exit_with_result, size) == 0;
}

static struct function function_at_hand;

static struct function *start_decoding(void)
{
    function_at_hand.code = NULL;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
    return &function_at_hand;
}

void dc_find_sites(const struct dc_code *code, struct dc_plan *plan)
{
    struct function *function = start_decoding();
    /* The second byte is the rarer. */
    const uint8_t *end = code->bytes + code->size;
    for (const uint8_t *at = code->bytes + 1;
         at < end && (at = memchr(at, SYSCALL_BYTES[1], end - at)); at++) {
        size_t offset = at - 1 - code->bytes;
        if (at[-1] == SYSCALL_BYTES[0] && !is_signal_return(code, offset) &&
            !ends_cloned_child(code, offset) && enter_function(function, code, offset))
            plan_call(function, offset - function->start, plan);
    }
}

void defcheck_plan_late_site(const struct dc_code *code, size_t offset, struct dc_plan *plan)
{
    struct function *function = start_decoding();
    if (!enter_function(function, code, offset))
        return;
    size_t call = find_call(function, offset - function->start);
    for (size_t i = call - 1; call && may_move(function, i); i--) {
        uintptr_t start = code->address + function->start + function->instructions[i].offset;
        if (start % CACHE_LINE + JUMP_SIZE <= CACHE_LINE && try_site(function, i, call, i, plan))
            return;
    }
}
