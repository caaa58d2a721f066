/*
 * Nothing says where a function starts, constants lie among its instructions, and some calls never
 * return. So a layout needs two witnesses. Most often they are the nearest prologue before the
 * call and an epilogue after it, which agree. Otherwise a path must lead from that prologue to the
 * call, and the function's epilogues, if it has any, must undo the prologue.
 */
#include "layout.h"

#include <string.h>

#define RESTORED (DC_ARM_CALLEE_SAVED | 1 << DC_ARM_LR)
#define STACK_ALIGNMENT 8
#define MAX_PROLOGUES 16

/* Constants may lie between the last call of a function that never returns and the next one. */
#define MAX_POOL_SIZE 128

/* A function with arguments in both registers and memory joins them before it saves anything. */
#define MAX_SPILL_SIZE 16
#define MAX_SPILL_DISTANCE 64

static bool set_slot(struct dc_frame_layout *layout, unsigned number, int64_t distance)
{
    layout->slots[number] = (uint8_t)(distance / 4);
    return distance > 0 && distance % 4 == 0 && distance / 4 < DC_SLOT_LOST;
}

/* Around an svc, r7 takes the call's number and waits in ip. It is Thumb's frame pointer. */
static bool can_be_base(unsigned number)
{
    return number == DC_ARM_SP || number == DC_ARM_IP || number == DC_ARM_THUMB_FP ||
           number == DC_ARM_FP;
}

static bool is_in_frame(struct dc_value value)
{
    return value.base == DC_ARM_SP && !value.is_loaded;
}

/* The layout at the start of a path that has returned. */
static bool layout_before(const struct dc_path *path, struct dc_frame_layout *layout)
{
    struct dc_value top = path->values[DC_ARM_SP];
    *layout = (struct dc_frame_layout){.size = top.offset, .base = top.base};
    if (top.is_loaded || !can_be_base(top.base))
        return false;
    for (unsigned rest = RESTORED; rest; rest &= rest - 1) {
        unsigned number = (unsigned)__builtin_ctz(rest);
        struct dc_value value = path->values[number == DC_ARM_LR ? DC_ARM_PC : number];
        bool waits_in_ip = number != DC_ARM_LR && dc_value_is_first(value, DC_ARM_IP);
        if (waits_in_ip)
            layout->slots[number] = DC_SLOT_LOST;
        else if (!dc_value_is_first(value, number) &&
                 !(value.is_loaded && value.base == top.base &&
                   set_slot(layout, number, (int64_t)top.offset - value.offset)))
            return false;
    }
    return true;
}

/* The layout at the end of a path from a function's start. */
static bool layout_after(const struct dc_path *path, unsigned base, struct dc_frame_layout *layout)
{
    struct dc_value value = path->values[base];
    *layout = (struct dc_frame_layout){.size = (int32_t)(0U - value.offset), .base = (uint8_t)base};
    for (unsigned rest = RESTORED; rest; rest &= rest - 1) {
        unsigned number = (unsigned)__builtin_ctz(rest);
        if (!(path->saved >> number & 1))
            layout->slots[number] =
                dc_value_is_first(path->values[number], number) ? DC_SLOT_UNCHANGED : DC_SLOT_LOST;
        else if (!set_slot(layout, number, -(int64_t)path->saved_at[number]))
            return false;
    }
    return is_in_frame(value) && path->saved >> DC_ARM_LR & 1;
}

/* Only a sieve, to spare the decoder: a push, a store that lowers sp, or room for a spill. */
static bool may_grow_stack(uint16_t first, uint16_t second, bool is_thumb)
{
    if (!is_thumb)
        return second == 0xe92d || second == 0xe52d || second == 0xe16d ||
               (second == 0xe24d && first >= 0xd004 && first <= 0xd000 + MAX_SPILL_SIZE);
    return (first & 0xfe00) == 0xb400 || first == 0xe92d || first == 0xe96d ||
           (first == 0xf84d && (second & 0x0f00) == 0x0d00) ||
           (first > 0xb080 && first <= 0xb080 + MAX_SPILL_SIZE / 4);
}

/* The nearest such instruction before the address and within the distance, or 0. */
static uint32_t previous_growth(const struct dc_arm_code *code, uint32_t address, uint32_t distance)
{
    uint16_t halves[64];
    uint32_t is_thumb = address & 1, step = is_thumb ? 2 : 4, end = address - is_thumb;
    uint32_t lowest = end - code->start > distance ? end - distance : code->start;
    for (uint16_t following = 0; end >= lowest + step;) {
        uint32_t size = end - lowest < sizeof halves ? (end - lowest) & -step : sizeof halves;
        code->read(end - size, halves, size);
        for (; size; size -= step, end -= step) {
            const uint16_t *at = &halves[(size - step) / 2];
            if (may_grow_stack(at[0], is_thumb ? following : at[1], is_thumb))
                return end - step + is_thumb;
            following = at[0];
        }
    }
    return 0;
}

struct prologue {
    uint32_t address;
    struct dc_path first_call;
};

static bool is_prologue(struct dc_walk *walk, uint32_t address, struct prologue *prologue)
{
    enum dc_walk_event event;
    prologue->address = address;
    dc_walk_begin(walk, address, DC_FROM_PROLOGUE);
    do
        event = dc_walk_on(walk, &prologue->first_call);
    while (event == DC_WALK_RETURNS);
    return event == DC_WALK_CALLS && prologue->first_call.saved >> DC_ARM_LR & 1;
}

/* Moves the start back to a spill of arguments, if one leads into the prologue. */
static bool include_spill(struct dc_walk *walk, struct prologue *prologue)
{
    struct prologue longer;
    uint32_t address = previous_growth(walk->code, prologue->address, MAX_SPILL_DISTANCE);
    if (!address || !is_prologue(walk, address, &longer))
        return false;
    const struct dc_path *with = &longer.first_call, *without = &prologue->first_call;
    int64_t spilt = (int64_t)without->saved_at[DC_ARM_LR] - with->saved_at[DC_ARM_LR];
    if (with->address != without->address || with->saved != without->saved || spilt <= 0 ||
        spilt > MAX_SPILL_SIZE)
        return false;
    *prologue = longer;
    return true;
}

static bool find_epilogue(struct dc_walk *walk, uint32_t return_address,
                          struct dc_frame_layout *layout)
{
    struct dc_path path;
    dc_walk_begin(walk, return_address, DC_FROM_CALL);
    for (enum dc_walk_event event; (event = dc_walk_on(walk, &path)) != DC_WALK_ENDS;)
        if (event == DC_WALK_RETURNS && layout_before(&path, layout))
            return true;
    return false;
}

static bool builds(const struct prologue *prologue, const struct dc_frame_layout *layout)
{
    struct dc_frame_layout built;
    if (!layout_after(&prologue->first_call, layout->base, &built) || built.size != layout->size)
        return false;
    for (unsigned number = 0; number < DC_ARM_REGISTERS; number++) {
        /* gcc may push a register only to make room. */
        bool is_filler = layout->slots[number] == DC_SLOT_UNCHANGED && number != DC_ARM_LR &&
                         dc_value_is_first(prologue->first_call.values[number], number);
        if (built.slots[number] != layout->slots[number] && !is_filler)
            return false;
    }
    return true;
}

/* What all the paths from a prologue show. */
struct survey {
    bool reaches_call, stack_varies;
    bool has_other_epilogue;
    uint32_t last_call, last_matching_epilogue; /* or 0 */
    struct dc_path at_call;
};

static bool same_offset(const struct dc_path *a, const struct dc_path *b, unsigned number)
{
    return is_in_frame(a->values[number]) && is_in_frame(b->values[number]) &&
           a->values[number].offset == b->values[number].offset;
}

static void survey_function(struct dc_walk *walk, const struct prologue *prologue,
                            uint32_t return_address, struct survey *survey)
{
    struct dc_path path;
    *survey = (struct survey){0};
    dc_walk_begin(walk, prologue->address, DC_FROM_PROLOGUE);
    for (enum dc_walk_event event; (event = dc_walk_on(walk, &path)) != DC_WALK_ENDS;) {
        if (event == DC_WALK_RETURNS) {
            bool matches = dc_value_is_first(path.values[DC_ARM_SP], DC_ARM_SP) &&
                           dc_value_is_first(path.values[DC_ARM_PC], DC_ARM_LR);
            survey->has_other_epilogue |= !matches;
            if (matches && path.address > survey->last_matching_epilogue)
                survey->last_matching_epilogue = path.address;
            continue;
        }
        if (path.address > survey->last_call)
            survey->last_call = path.address;
        survey->stack_varies |= !same_offset(&path, &prologue->first_call, DC_ARM_SP);
        if (path.address == return_address) {
            survey->reaches_call = true;
            survey->at_call = path;
        }
    }
    survey->stack_varies |= walk->saw_alloca;
}

static bool layout_from_survey(const struct survey *survey, const struct prologue *prologue,
                               struct dc_frame_layout *layout)
{
    static const uint8_t bases[] = {DC_ARM_FP, DC_ARM_THUMB_FP, DC_ARM_SP};
    if (!survey->reaches_call || (survey->has_other_epilogue && !survey->last_matching_epilogue))
        return false;
    /* clang gives a function that never returns no prologue, so a path can stray into it. */
    if (survey->at_call.last_gap > survey->last_matching_epilogue)
        return false;
    for (size_t i = survey->stack_varies ? 0 : sizeof bases - 1; i < sizeof bases; i++)
        if (same_offset(&survey->at_call, &prologue->first_call, bases[i]))
            return layout_after(&survey->at_call, bases[i], layout) &&
                   (bases[i] != DC_ARM_SP || layout->size % STACK_ALIGNMENT == 0);
    return false;
}

/*
 * Data and the second halves of instructions can look like a push. A prologue that no epilogue
 * undoes is therefore believed only if the function before it ends before it.
 */
bool dc_layout_during_call(struct dc_walk *walk, uint32_t return_address,
                           struct dc_frame_layout *layout)
{
    struct dc_frame_layout undone, found;
    bool has_epilogue = find_epilogue(walk, return_address, &undone);
    uint32_t address = return_address, unproven = 0;
    for (int tried = 0; tried < MAX_PROLOGUES;) {
        struct prologue prologue;
        struct survey survey;
        address = previous_growth(walk->code, address, DC_WALK_REACH - (return_address - address));
        if (!address)
            return unproven && return_address - walk->code->start < DC_WALK_REACH;
        if (!is_prologue(walk, address, &prologue))
            continue;
        tried++;
        bool is_undone = has_epilogue && builds(&prologue, &undone);
        if (!is_undone && include_spill(walk, &prologue))
            is_undone = has_epilogue && builds(&prologue, &undone);
        if (is_undone && !unproven) {
            *layout = undone;
            return true;
        }
        address = prologue.address;
        survey_function(walk, &prologue, return_address, &survey);
        if (!unproven || survey.last_call > unproven)
            unproven = 0;
        else if (unproven - survey.last_call <= MAX_POOL_SIZE)
            return true;
        if (layout_from_survey(&survey, &prologue, &found)) {
            *layout = found;
            unproven = address;
        }
        if (survey.last_matching_epilogue)
            return unproven;
    }
    return false;
}

/* Takes a layout from the end of the path back to its start. */
static bool rewind_layout(const struct dc_path *path, struct dc_frame_layout *layout)
{
    struct dc_value base = path->values[layout->base];
    if (base.is_loaded || !can_be_base(base.base))
        return false;
    layout->base = base.base;
    layout->size += base.offset;
    for (unsigned rest = base.base == DC_ARM_SP ? path->saved : 0; rest; rest &= rest - 1) {
        unsigned number = (unsigned)__builtin_ctz(rest);
        if (path->saved_at[number] == layout->size - 4 * layout->slots[number])
            layout->slots[number] = DC_SLOT_UNCHANGED;
    }
    return true;
}

/* Up to the first call or return, this is code that would really have run. */
bool dc_layout_at_instruction(struct dc_walk *walk, uint32_t address,
                              struct dc_frame_layout *layout)
{
    struct dc_path path;
    dc_walk_begin(walk, address, DC_FROM_INSTRUCTION);
    enum dc_walk_event event = dc_walk_on(walk, &path);
    if (event == DC_WALK_RETURNS)
        return layout_before(&path, layout);
    return event == DC_WALK_CALLS && dc_layout_during_call(walk, path.address, layout) &&
           rewind_layout(&path, layout);
}

bool dc_follows_call(struct dc_walk *walk, uint32_t address)
{
    struct dc_arm_instruction instruction;
    for (uint32_t size = address & 1 ? 2 : 4; size <= 4; size += 2)
        if (dc_arm_decode(walk->decoder, walk->code, address - size, &instruction) &&
            instruction.action == DC_ARM_CALLS && instruction.size == size)
            return true;
    return false;
}
