/*
 * Finds where a function makes room for a variable-length array or for alloca:
 *
 *     gcc:    sub %rax, %rsp
 *     clang:  mov %rsp, %rbx;  sub %rax, %rbx;  mov %rbx, %rsp
 *
 * The last instruction is too short for a call, so the site takes the one before it too.
 */
#include "decoding.h"

#include <string.h>

#define LEAVE_FRAME "\x48\x89\xec" /* mov %rbp, %rsp */
#define PROBED_STEP 4096
#define LONGEST_PROLOGUE 64
#define LOOK_BEHIND 130 /* as far as a short branch reaches */
#define MOST_FLAG_KEEPERS 12

static const struct dc_bytes set_frame_pointer = {{0x48, 0x89, 0xe5}, {0xff, 0xff, 0xff}};
static const struct dc_bytes sub_register_from_rsp = {{0x48, 0x29, 0xc4}, {0xfb, 0xff, 0xc7}};
static const struct dc_bytes move_register_to_rsp = {{0x48, 0x89, 0xc4}, {0xfb, 0xff, 0xc7}};

/* A bit for each register that is known to hold such a value. */
struct values {
    unsigned stack_pointers; /* a copy of rsp, perhaps lowered */
    unsigned lowered;        /* one that is */
    unsigned frame_addresses;
};

static bool has(unsigned set, int number)
{
    return number != DC_NO_REGISTER && set >> number & 1;
}

static struct values values_after(struct values before, const struct dc_instruction *instruction)
{
    if (instruction->action != DC_PLAIN)
        return (struct values){0};
    ZydisMnemonic mnemonic = instruction->mnemonic;
    int to = instruction->destination;
    bool is_store = mnemonic == ZYDIS_MNEMONIC_MOV && instruction->source != DC_NO_REGISTER;
    unsigned changed = to != DC_NO_REGISTER ? 1U << to : is_store ? 0 : instruction->registers;
    struct values after = {before.stack_pointers & ~changed, before.lowered & ~changed,
                           before.frame_addresses & ~changed};
    if (to == DC_NO_REGISTER || to == DC_RSP || to == DC_RBP)
        return after;
    bool is_lea = mnemonic == ZYDIS_MNEMONIC_LEA, is_move = mnemonic == ZYDIS_MNEMONIC_MOV;
    int from = is_lea ? instruction->base : is_move ? instruction->source : to;
    bool lowers = is_lea
                      ? instruction->displacement < 0 && !instruction->has_index
                      : mnemonic == ZYDIS_MNEMONIC_SUB ||
                            (!is_move && instruction->has_immediate && instruction->immediate < 0);
    if (has(before.stack_pointers | 1U << DC_RSP, from) && (lowers || is_move)) {
        after.stack_pointers |= changed;
        after.lowered |= lowers || has(before.lowered, from) ? changed : 0;
    }
    if (from == DC_RBP || has(before.frame_addresses, from))
        after.frame_addresses |= changed;
    return after;
}

/* Coroutines reach their part of the stack with an array whose size is such a distance. */
static bool measures_stack(struct values values, const struct dc_instruction *instruction)
{
    return instruction->mnemonic == ZYDIS_MNEMONIC_SUB && !instruction->has_immediate &&
           (has(values.frame_addresses, instruction->source) ||
            has(values.frame_addresses, instruction->destination));
}

static bool are_flags_dead_after(const struct dc_function *function, struct dc_instruction next)
{
    for (int i = 0; i < MOST_FLAG_KEEPERS && dc_decode(function, next.end, &next); i++)
        switch (next.mnemonic) {
        case ZYDIS_MNEMONIC_ADD:
        case ZYDIS_MNEMONIC_AND:
        case ZYDIS_MNEMONIC_CALL:
        case ZYDIS_MNEMONIC_CMP:
        case ZYDIS_MNEMONIC_NEG:
        case ZYDIS_MNEMONIC_SUB:
        case ZYDIS_MNEMONIC_TEST:
        case ZYDIS_MNEMONIC_XOR:
            return true;
        default:
            if (next.action != DC_PLAIN)
                return false;
        }
    return false;
}

static bool is_movable(const struct dc_instruction *instruction)
{
    return instruction->action == DC_PLAIN && instruction->destination != DC_RSP;
}

/* A computed jump may lead anywhere, but not between the rounding of a size and its use. */
static bool computes(const struct dc_instruction *instruction, int number)
{
    return has(instruction->registers, number) && instruction->mnemonic != ZYDIS_MNEMONIC_MOV;
}

static void plan_lowering(const struct dc_function *function, struct values values,
                          const struct dc_instruction *previous,
                          const struct dc_instruction *current)
{
    struct dc_recipe recipe = {.kind = DC_LOWERED_BY, .operand = current->source};
    if (current->mnemonic == ZYDIS_MNEMONIC_SUB && current->immediate == PROBED_STEP) {
        dc_add_call_site(function, current, current,
                         (struct dc_recipe){.kind = DC_NEW_FRAME, .size = PROBED_STEP});
        return;
    }
    if (current->source == DC_NO_REGISTER || current->source == DC_RSP ||
        function->planning->segment->is_debugged || !is_movable(previous) ||
        dc_may_be_target(function, current->offset))
        return;
    if (current->mnemonic == ZYDIS_MNEMONIC_MOV && has(values.lowered, current->source) &&
        are_flags_dead_after(function, *current))
        recipe.kind = DC_LOWERED_TO;
    else if (current->mnemonic != ZYDIS_MNEMONIC_SUB)
        return;
    if (computes(previous, current->source) || !dc_may_have_computed_jumps(function))
        dc_add_call_site(function, previous, current, recipe);
}

/* The offset after the instruction that sets it, or the function's end. */
static size_t find_frame_pointer(const struct dc_function *function)
{
    struct dc_instruction next = {.end = function->start};
    while (next.end - function->start < LONGEST_PROLOGUE && dc_decode(function, next.end, &next))
        if (dc_is_move(&next, DC_RSP, DC_RBP))
            return next.end;
        else if (next.destination == DC_RSP && next.mnemonic != ZYDIS_MNEMONIC_AND)
            break;
    return function->end;
}

static size_t find_candidate(const struct dc_function *function, size_t at)
{
    const struct dc_code *code = &function->planning->code;
    size_t end = dc_find_bytes(code, at, function->end, sub_register_from_rsp);
    while ((at = dc_find_bytes(code, at, end, move_register_to_rsp)) < end &&
           memcmp(code->bytes + at, LEAVE_FRAME, strlen(LEAVE_FRAME)) == 0)
        at++;
    return at;
}

void dc_plan_allocas(const struct dc_function *function)
{
    size_t prologue_end = dc_min(function->end, function->start + LONGEST_PROLOGUE);
    if (dc_find_bytes(&function->planning->code, function->start, prologue_end,
                      set_frame_pointer) == prologue_end)
        return;
    size_t candidate = find_candidate(function, function->start);
    if (candidate == function->end || dc_may_use_red_zone(function))
        return;
    struct values values = {0};
    struct dc_instruction previous = {.end = find_frame_pointer(function)}, current;
    if (candidate < previous.end)
        candidate = find_candidate(function, previous.end);
    for (; candidate < function->end; candidate = find_candidate(function, previous.end)) {
        if (candidate - previous.end > 2 * LOOK_BEHIND) {
            size_t start = dc_instruction_before(function, candidate - LOOK_BEHIND);
            previous = (struct dc_instruction){.end = dc_max(previous.end, start)};
            values = (struct values){0};
        }
        for (; previous.end <= candidate; previous = current) {
            if (!dc_decode(function, previous.end, &current))
                return;
            if (dc_is_noted_target(function->planning, current.offset))
                values = (struct values){0};
            if (measures_stack(values, &current))
                return;
            if (current.destination == DC_RSP)
                plan_lowering(function, values, &previous, &current);
            values = values_after(values, &current);
        }
    }
}
