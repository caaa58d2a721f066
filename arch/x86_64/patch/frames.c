/*
 * Finds where a function makes its frame. That is `sub $N, %rsp`, which has 7 bytes, or only 4 if N
 * is small. A call needs 5, so a small frame's site is the first of these that fits:
 *
 *   - that instruction and the one before it, unless that is the function's first;
 *   - one longer instruction after it, which spares the words that were stored in between.
 */
#include "decoding.h"

#include <string.h>

#define WORD 8
#define LONGEST_SUB 7
#define PROBED_STEP 4096
#define LARGEST_SMALL_FRAME (DC_RED_ZONE - WORD)
#define MOST_LATER_INSTRUCTIONS 16
#define PROBE_INSTRUCTIONS 5 /* at most, from one probed step to the next */

static const struct dc_bytes sub_from_rsp = {{0x48, 0x81, 0xec}, {0xff, 0xfd, 0xff}};
static const struct dc_bytes add_minus_128_to_rsp = {{0x83, 0xc4, 0x80}, {0xff, 0xff, 0xff}};

#define ENDBR64 "\xf3\x0f\x1e\xfa"
#define ALIGN_STACK "\x48\x83\xec\x08"       /* sub $8, %rsp */
#define SET_FRAME_POINTER "\x55\x48\x89\xe5" /* push %rbp; mov %rsp, %rbp */

/* What is known on the way from the function's start to its frame. */
struct walk {
    const struct dc_function *function;
    size_t entry; /* its first instruction, or the one after endbr64 */
    struct dc_instruction previous, current;
    bool has_branched;
    bool has_frame_pointer;
    size_t below_frame_pointer; /* where rsp is */
    bool has_other_pointer;     /* into the stack */
};

static size_t bytes_lowered(const struct dc_instruction *instruction)
{
    if (instruction->destination != DC_RSP || !instruction->has_immediate)
        return 0;
    int64_t size = instruction->mnemonic == ZYDIS_MNEMONIC_SUB   ? instruction->immediate
                   : instruction->mnemonic == ZYDIS_MNEMONIC_ADD ? -instruction->immediate
                                                                 : 0;
    return size > 0 && size % WORD == 0 ? size : 0;
}

static bool loads_canary(const struct dc_function *function, const struct dc_instruction *load)
{
    enum {
        FS_PREFIX = 0x64,
        CANARY_OFFSET = 0x28,
    };
    return function->planning->code.bytes[load->offset] == FS_PREFIX &&
           load->mnemonic == ZYDIS_MNEMONIC_MOV && load->base == DC_NO_REGISTER &&
           load->displacement == CANARY_OFFSET;
}

static bool is_in_stack(const struct walk *walk, int base)
{
    return base == DC_RSP || (base == DC_RBP && walk->has_frame_pointer);
}

static bool copies_stack_address(const struct walk *walk, const struct dc_instruction *instruction)
{
    return instruction->mnemonic == ZYDIS_MNEMONIC_LEA
               ? is_in_stack(walk, instruction->base)
               : instruction->registers & (1U << DC_RSP | walk->has_frame_pointer << DC_RBP);
}

/* Adds the frame's words that the instruction may write. False if they cannot be told. */
static bool spare_words(const struct walk *walk, const struct dc_instruction *instruction,
                        struct dc_recipe *recipe)
{
    if (!instruction->has_address || instruction->mnemonic == ZYDIS_MNEMONIC_LEA ||
        instruction->relative_field)
        return true;
    if (!is_in_stack(walk, instruction->base))
        return !walk->has_other_pointer;
    int64_t start = instruction->displacement;
    if (instruction->base == DC_RBP)
        start += (int64_t)walk->below_frame_pointer;
    if (start < 0 || instruction->has_index)
        return false;
    for (int64_t at = start / WORD * WORD; at < start + instruction->width && at < recipe->size;
         at += WORD)
        recipe->spared |= 1 << at / WORD;
    return true;
}

/* Painting a second time would destroy data, so nothing may lead back to these instructions. */
static bool plan_recent_frame(struct walk walk, size_t size)
{
    const struct dc_function *function = walk.function;
    struct dc_recipe recipe = {.kind = DC_RECENT_FRAME, .size = dc_min(size, LARGEST_SMALL_FRAME)};
    walk.below_frame_pointer += size;
    struct dc_instruction next = walk.current;
    size_t starts[MOST_LATER_INSTRUCTIONS], count = 0;
    for (;;) {
        if (count == DC_COUNT(starts) || !dc_decode(function, next.end, &next))
            return false;
        starts[count++] = next.offset;
        if (next.action == DC_CALL && next.relative_field == 1) {
            recipe.kind = DC_FIRST_CALL;
            break;
        }
        if (next.action == DC_BRANCH)
            continue;
        if (next.action != DC_PLAIN || next.destination == DC_RSP ||
            (walk.has_frame_pointer && next.destination == DC_RBP))
            return false;
        struct dc_recipe after = recipe;
        if (!loads_canary(function, &next) && !spare_words(&walk, &next, &after))
            return false;
        if (next.end - next.offset >= DC_CALL_SIZE && next.end - next.offset <= DC_LONGEST_CALL)
            break;
        recipe = after;
        walk.has_other_pointer |= copies_stack_address(&walk, &next);
    }
    if (!loads_canary(function, &next) && dc_may_have_computed_jumps(function))
        return false;
    for (size_t i = 0; i < count; i++)
        if (dc_may_be_target(function, starts[i]))
            return false;
    return dc_add_call_site(function, &next, &next, recipe);
}

static bool plan_with_previous(const struct walk *walk, struct dc_recipe recipe)
{
    const struct dc_instruction *previous = &walk->previous;
    recipe.pushed = previous->action == DC_PUSH ? WORD : 0;
    return !walk->function->planning->segment->is_debugged && previous->offset > walk->entry &&
           (previous->action == DC_PUSH ||
            (previous->action == DC_PLAIN && previous->destination != DC_RSP)) &&
           !dc_may_be_target(walk->function, walk->current.offset) &&
           dc_add_call_site(walk->function, previous, &walk->current, recipe);
}

static void plan_lowering(const struct walk *walk, size_t size)
{
    struct dc_recipe recipe = {.kind = DC_NEW_FRAME, .size = size};
    if (size >= DC_SMALLEST_FRAME && size <= DC_LARGEST_FRAME &&
        !dc_add_call_site(walk->function, &walk->current, &walk->current, recipe) &&
        !plan_with_previous(walk, recipe))
        plan_recent_frame(*walk, size);
}

static bool advance(struct walk *walk)
{
    walk->previous = walk->current;
    return dc_decode(walk->function, walk->previous.end, &walk->current);
}

/* With stack probes a large frame is made a page at a time, and each step paints its own. */
static void plan_steps(struct walk *walk)
{
    for (size_t size = bytes_lowered(&walk->current); size;) {
        plan_lowering(walk, size);
        if (size != PROBED_STEP)
            return;
        size = 0;
        for (int i = 0; !size && i < PROBE_INSTRUCTIONS; i++) {
            if (!advance(walk) || dc_reaches_below(&walk->current, DC_RSP) ||
                (walk->current.action != DC_PLAIN && walk->current.action != DC_BRANCH))
                return;
            size = bytes_lowered(&walk->current);
        }
        walk->has_other_pointer = true;
        walk->has_frame_pointer = false;
    }
}

/* False if the bytes below the stack pointer may be in use after this instruction. */
static bool follow(struct walk *walk)
{
    const struct dc_instruction *current = &walk->current;
    bool may_be_in_stack = is_in_stack(walk, current->base) || walk->has_other_pointer;
    if (may_be_in_stack && !current->relative_field && current->mnemonic != ZYDIS_MNEMONIC_PUSH &&
        dc_reaches_below(current, current->base))
        return false;
    if (current->destination == DC_RSP && current->mnemonic != ZYDIS_MNEMONIC_AND)
        return false;
    walk->has_branched |= current->action >= DC_CALL;
    if (dc_is_move(current, DC_RSP, DC_RBP)) {
        walk->has_frame_pointer = true;
        walk->below_frame_pointer = 0;
    } else if (current->action == DC_PUSH) {
        walk->below_frame_pointer += WORD;
    } else if (walk->has_frame_pointer && (current->action != DC_PLAIN ||
                                           current->registers & (1U << DC_RSP | 1U << DC_RBP))) {
        /* Its distance from rsp is no longer known. */
        walk->has_frame_pointer = false;
        walk->has_other_pointer = true;
    } else {
        walk->has_other_pointer |= copies_stack_address(walk, current);
    }
    return true;
}

/* What follows a jump may be data, unless a branch leads there. */
static bool walk_to(struct walk *walk, size_t offset)
{
    bool is_reached = true;
    while (advance(walk)) {
        const struct dc_instruction *current = &walk->current;
        is_reached |= dc_is_noted_target(walk->function->planning, current->offset);
        if (!is_reached && current->action != DC_PADDING)
            return false;
        if (bytes_lowered(current))
            return true;
        if (current->end > offset + LONGEST_SUB || !follow(walk))
            return false;
        if (current->action >= DC_JUMP)
            is_reached = false;
    }
    return false;
}

/* Inline assembly steps over the red zone in just the way that a frame is made. */
static bool may_skip_red_zone(const struct walk *walk)
{
    size_t size = bytes_lowered(&walk->current);
    return (size == DC_RED_ZONE || (size > DC_RED_ZONE && walk->has_branched)) &&
           dc_may_use_red_zone(walk->function);
}

/* How far below rbp the function reaches from there on, or 0 if it moves the stack pointer. */
static size_t depth_of_leaf(const struct dc_function *function, struct dc_instruction next)
{
    size_t depth = 0;
    while (dc_decode(function, next.end, &next)) {
        if (next.action == DC_CALL || next.action == DC_COMPUTED_JUMP ||
            next.mnemonic == ZYDIS_MNEMONIC_PUSH || next.destination == DC_RSP)
            return 0;
        if (next.base == DC_RBP && next.displacement < 0)
            depth = dc_max(depth, -next.displacement);
    }
    return next.end == function->end ? dc_round_up(depth, WORD) : 0;
}

/* Without optimisation, a function that calls none sets rbp and then stores below it. */
static void plan_red_zone(const struct dc_function *function, size_t entry)
{
    struct dc_instruction move, store;
    size_t body = entry + strlen(SET_FRAME_POINTER);
    if (function->planning->segment->is_debugged ||
        memcmp(function->planning->code.bytes + entry, SET_FRAME_POINTER, body - entry) != 0 ||
        !dc_decode(function, entry + 1, &move) || !dc_decode(function, body, &store) ||
        store.action != DC_PLAIN || !dc_reaches_below(&store, DC_RBP) ||
        store.registers & (1U << DC_RSP | 1U << DC_RBP))
        return;
    size_t size = depth_of_leaf(function, move);
    if (size >= DC_SMALLEST_FRAME && size <= LARGEST_SMALL_FRAME &&
        !dc_may_be_target(function, move.offset) && !dc_may_be_target(function, body))
        dc_add_call_site(function, &move, &store,
                         (struct dc_recipe){.kind = DC_RED_ZONE_FRAME, .size = size});
}

void dc_plan_frame(const struct dc_function *function)
{
    const struct dc_code *code = &function->planning->code;
    struct walk walk = {.function = function, .entry = function->start};
    walk.current.end = function->start;
    if (memcmp(code->bytes + walk.entry, ENDBR64, strlen(ENDBR64)) == 0)
        walk.entry += strlen(ENDBR64);
    size_t found = dc_find_bytes(code, function->start, function->end, sub_from_rsp);
    found = dc_find_bytes(code, function->start, found, add_minus_128_to_rsp);
    if (found == function->end) {
        plan_red_zone(function, walk.entry);
        return;
    }
    bool only_aligns = memcmp(code->bytes + found, ALIGN_STACK, strlen(ALIGN_STACK)) == 0;
    if (!only_aligns && walk_to(&walk, found) && !may_skip_red_zone(&walk))
        plan_steps(&walk);
}
