#include "paths.h"

#include <string.h>

#define CALL_CLOBBERED (0xf | 1 << DC_ARM_IP | 1 << DC_ARM_LR)
#define MAX_CASES 1024

static const struct dc_value unknown = {.base = DC_VALUE_UNKNOWN};

static void forget(struct dc_path *path, unsigned registers)
{
    for (; registers; registers &= registers - 1)
        path->values[__builtin_ctz(registers)] = unknown;
}

static struct dc_value plus(struct dc_value value, uint32_t amount)
{
    if (value.base == DC_VALUE_UNKNOWN || (value.is_loaded && amount))
        return unknown;
    value.offset = (int32_t)((uint32_t)value.offset + amount);
    return value;
}

static struct dc_value value_of(const struct dc_path *path, unsigned number)
{
    if (number == DC_ARM_NO_REGISTER)
        return (struct dc_value){.base = DC_VALUE_CONSTANT};
    return number == DC_ARM_PC ? unknown : path->values[number];
}

static struct dc_value sum(const struct dc_path *path, const struct dc_arm_instruction *instruction)
{
    struct dc_value left = plus(value_of(path, instruction->base), instruction->constant);
    struct dc_value right = value_of(path, instruction->addend);
    if (right.base == DC_VALUE_CONSTANT)
        return plus(left, instruction->subtracts ? 0U - right.offset : 0U + right.offset);
    return left.base == DC_VALUE_CONSTANT && !instruction->subtracts ? plus(right, left.offset)
                                                                     : unknown;
}

static struct dc_value load(const struct dc_path *path, struct dc_value address)
{
    if (address.base >= DC_ARM_REGISTERS || address.is_loaded)
        return unknown;
    for (unsigned saved = address.base == DC_ARM_SP ? path->saved : 0; saved; saved &= saved - 1)
        if (path->saved_at[__builtin_ctz(saved)] == address.offset)
            return (struct dc_value){.base = (uint8_t)__builtin_ctz(saved)};
    address.is_loaded = true;
    return address;
}

static void store(struct dc_path *path, struct dc_value address, unsigned number)
{
    unsigned unsaved = (DC_ARM_CALLEE_SAVED | 1 << DC_ARM_LR) & ~path->saved;
    if (unsaved >> number & 1 && dc_value_is_first(path->values[number], number) &&
        address.base == DC_ARM_SP && !address.is_loaded) {
        path->saved |= 1 << number;
        path->saved_at[number] = address.offset;
    }
}

/* Some prologues fill in their push store by store. Any other store is no saving of a register. */
static bool is_in_push(const struct dc_path *path, struct dc_value address)
{
    for (unsigned saved = path->saved; saved; saved &= saved - 1)
        if (path->saved_at[__builtin_ctz(saved)] < address.offset)
            return true;
    return false;
}

/* After a tail call, the next function saves them anew. */
static void drop_popped(struct dc_path *path, struct dc_value top)
{
    for (unsigned saved = path->saved; saved; saved &= saved - 1)
        if (path->saved_at[__builtin_ctz(saved)] < top.offset)
            path->saved &= ~(1 << __builtin_ctz(saved));
}

static bool is_push(const struct dc_arm_instruction *instruction)
{
    return instruction->action == DC_ARM_STORES && instruction->base == DC_ARM_SP &&
           instruction->base_change < 0;
}

static void transfer(struct dc_path *path, const struct dc_arm_instruction *instruction)
{
    struct dc_value base = value_of(path, instruction->base);
    if (is_push(instruction) && base.base == DC_ARM_SP)
        drop_popped(path, base);
    for (unsigned i = 0; i < instruction->register_count; i++) {
        struct dc_value address = plus(base, instruction->constant + 4 * i);
        unsigned number = instruction->registers[i];
        if (number != DC_ARM_NO_REGISTER && instruction->action == DC_ARM_LOADS)
            path->values[number] = load(path, address);
        else if (number != DC_ARM_NO_REGISTER &&
                 (is_push(instruction) || is_in_push(path, address)))
            store(path, address, number);
    }
    if (instruction->base_change && instruction->base != DC_ARM_NO_REGISTER)
        path->values[instruction->base] = plus(base, instruction->base_change);
}

/* No function starts by using what its caller left in a saved register. */
static void bridge_gaps(struct dc_path *path, const struct dc_arm_instruction *instruction)
{
    unsigned read = 1 << instruction->base | 1 << instruction->addend;
    path->written_since_gaps |= instruction->written & ~read;
    if (!path->last_gap || read & DC_ARM_CALLEE_SAVED & ~path->written_since_gaps)
        path->last_gap = path->written_since_gaps = 0;
}

static void execute(struct dc_path *path, const struct dc_arm_instruction *instruction)
{
    bridge_gaps(path, instruction);
    if (instruction->action == DC_ARM_ADDS && instruction->destination != DC_ARM_NO_REGISTER)
        path->values[instruction->destination] = sum(path, instruction);
    else if (instruction->action == DC_ARM_LOADS || instruction->action == DC_ARM_STORES)
        transfer(path, instruction);
    else if (instruction->action == DC_ARM_COMPARES)
        path->case_count = (uint32_t)instruction->constant + 1;
    else
        forget(path, instruction->written);
}

static bool is_open(const struct dc_walk *walk, uint32_t address)
{
    uint32_t index = (address - walk->lowest) / 2;
    return index < DC_WALK_REACH && !(walk->passed[index / 8] >> index % 8 & 1);
}

static void close_range(struct dc_walk *walk, uint32_t address, uint32_t size)
{
    for (uint32_t offset = 0; offset < size; offset += 2) {
        uint32_t index = (address + offset - walk->lowest) / 2;
        if (index < DC_WALK_REACH)
            walk->passed[index / 8] |= 1 << index % 8;
    }
}

/* Keeps the path's instruction set. Returns the copy that waits, or NULL. */
static struct dc_path *go_later(struct dc_walk *walk, const struct dc_path *path, uint32_t address)
{
    address = (address & ~1U) | (path->address & 1);
    if (!is_open(walk, address) || walk->waiting_count == DC_WALK_WAITING)
        return NULL;
    for (size_t i = 0; i < walk->waiting_count; i++)
        if (walk->waiting[i].address == address)
            return NULL;
    struct dc_path *copy = &walk->waiting[walk->waiting_count++];
    *copy = *path;
    copy->address = address;
    copy->has_jumped = true;
    return copy;
}

static void note_reach(struct dc_walk *walk, uint32_t address)
{
    if (address > walk->farthest)
        walk->farthest = address;
}

static void jump_later(struct dc_walk *walk, const struct dc_path *path, uint32_t target)
{
    note_reach(walk, target);
    go_later(walk, path, target);
}

static void take_next_path(struct dc_walk *walk, struct dc_path *path)
{
    struct dc_path *best = walk->waiting;
    for (struct dc_path *other = best + 1; other < walk->waiting + walk->waiting_count; other++)
        if ((other->address < best->address) == (walk->kind == DC_FROM_PROLOGUE))
            best = other;
    *path = *best;
    *best = walk->waiting[--walk->waiting_count];
    if ((path->address & ~1U) > walk->farthest)
        path->last_gap = path->address;
}

/* Entries of 4 bytes are distances in bytes, or addresses. Shorter ones count halfwords. */
static bool go_by_table(struct dc_walk *walk, const struct dc_path *path, uint32_t table,
                        uint32_t entry_size, bool is_absolute)
{
    uint32_t count = path->case_count;
    if (count > MAX_CASES || table > walk->code->end ||
        count * entry_size > walk->code->end - table)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t entry = 0;
        walk->code->read(table + i * entry_size, &entry, entry_size);
        uint32_t target = entry_size < 4 ? table + 2 * entry : is_absolute ? entry : table + entry;
        if (entry_size == 4 && (target - walk->lowest >= 2 * DC_WALK_REACH ||
                                (path->address & 1 ? !(target & 1) : target % 4)))
            return false;
        close_range(walk, table + i * entry_size, entry_size);
        jump_later(walk, path, target);
    }
    return count;
}

/* False if the jump is no switch. */
static bool go_to_cases(struct dc_walk *walk, const struct dc_path *path,
                        const struct dc_arm_instruction *jump)
{
    uint32_t next = path->address & ~1U;
    /* A conditional jump is followed by one to the default case. */
    uint32_t table = (next + (jump->condition == DC_ARM_ALWAYS ? 3 : 4)) & ~3U;
    if (jump->action == DC_ARM_JUMPS_BY_TABLE)
        return go_by_table(walk, path, next, (uint32_t)jump->constant, false);
    if (jump->action != DC_ARM_JUMPS_AHEAD)
        return go_by_table(walk, path, table, 4, jump->action != DC_ARM_ADDS);
    for (uint32_t i = 0; i < path->case_count && i < MAX_CASES; i++)
        jump_later(walk, path, next + 4 * (i + 1));
    return true;
}

/* The value came from a part of the stack that has been given up since. */
static bool was_popped(const struct dc_path *path, struct dc_value value)
{
    struct dc_value top = path->values[DC_ARM_SP];
    if (dc_value_is_first(value, DC_ARM_LR) && path->saved >> DC_ARM_LR & 1)
        value = (struct dc_value){DC_ARM_SP, true, path->saved_at[DC_ARM_LR]};
    return value.is_loaded && !top.is_loaded && value.base == top.base && value.offset < top.offset;
}

static void return_from_call(struct dc_path *path)
{
    if (!path)
        return;
    forget(path, CALL_CLOBBERED);
    path->has_called = true;
    path->case_count = 0;
}

/* The targets of computed jumps lie somewhere in the code that no path has passed. */
static void go_on_regardless(struct dc_walk *walk, uint32_t address)
{
    uint32_t step = walk->at_computed_jump.address & 1 ? 2 : 4;
    if (!walk->at_computed_jump.address)
        return;
    while (!is_open(walk, address) && address - walk->lowest < 2 * DC_WALK_REACH)
        address += step;
    if (address < walk->code->end && address >= walk->code->start)
        return_from_call(go_later(walk, &walk->at_computed_jump, address));
}

/* The path has just executed the jump. True if that leaves the function. */
static bool jump(struct dc_walk *walk, struct dc_path *path,
                 const struct dc_arm_instruction *instruction)
{
    struct dc_value *pc = &path->values[DC_ARM_PC];
    bool is_direct = instruction->action == DC_ARM_JUMPS;
    if (!is_direct && (was_popped(path, *pc) || dc_value_is_first(*pc, DC_ARM_LR)))
        return true;
    if (was_popped(path, path->values[DC_ARM_LR])) {
        *pc = path->values[DC_ARM_LR];
        return true;
    }
    if (is_direct)
        jump_later(walk, path, (uint32_t)instruction->constant);
    else if (!go_to_cases(walk, path, instruction) && walk->kind != DC_FROM_INSTRUCTION &&
             instruction->addend != DC_ARM_LR && !walk->at_computed_jump.address) {
        walk->at_computed_jump = *path;
        go_on_regardless(walk, walk->lowest + DC_WALK_REACH);
    }
    return false;
}

static bool is_jump(const struct dc_arm_instruction *instruction)
{
    return instruction->written >> DC_ARM_PC & 1 || instruction->action == DC_ARM_JUMPS ||
           instruction->action == DC_ARM_JUMPS_BY_TABLE;
}

/*
 * Within a row of instructions of one condition, `path` is the way on which it holds, and `other`
 * the way on which it does not. Unless the row leaves, what it writes is unknown afterwards.
 */
static enum dc_walk_event follow(struct dc_walk *walk, struct dc_path *path)
{
    struct dc_path other;
    unsigned condition = DC_ARM_ALWAYS, written = 0;
    struct dc_arm_instruction instruction;
    bool returns = false;
    while (is_open(walk, path->address)) {
        if (!dc_arm_decode(walk->decoder, walk->code, path->address, &instruction)) {
            close_range(walk, path->address, 2);
            break;
        }
        /* Compiled code pushes only in its prologue, so a later push starts another function. */
        if (path->has_called && is_push(&instruction))
            return DC_WALK_ENDS;
        close_range(walk, path->address, instruction.size);
        close_range(walk, instruction.literal, instruction.literal_size);
        note_reach(walk, instruction.literal);
        if (instruction.condition != condition) {
            forget(path, written);
            written = 0;
            condition = instruction.condition;
            other = *path;
        }
        bool is_conditional = condition != DC_ARM_ALWAYS;
        path->address += instruction.size;
        if (instruction.action == DC_ARM_CALLS) {
            forget(path, written);
            return_from_call(go_later(walk, path, path->address));
            return DC_WALK_CALLS;
        }
        bool traps = instruction.action == DC_ARM_TRAPS;
        if (is_conditional && (traps || is_jump(&instruction)))
            jump_later(walk, &other, path->address);
        if (traps)
            break;
        walk->saw_alloca |= path->has_jumped && instruction.subtracts &&
                            instruction.destination == DC_ARM_SP && instruction.base == DC_ARM_SP;
        execute(path, &instruction);
        written |= is_conditional ? instruction.written : 0;
        if (is_jump(&instruction)) {
            returns = jump(walk, path, &instruction);
            break;
        }
    }
    go_on_regardless(walk, path->address);
    return returns ? DC_WALK_RETURNS : DC_WALK_ENDS;
}

void dc_walk_begin(struct dc_walk *walk, uint32_t address, enum dc_walk_kind kind)
{
    struct dc_path *path = &walk->waiting[0];
    *path = (struct dc_path){.address = address};
    for (unsigned number = 0; number < DC_ARM_PC; number++)
        path->values[number].base = (uint8_t)number;
    path->values[DC_ARM_PC] = unknown;
    if (kind == DC_FROM_CALL)
        return_from_call(path);
    walk->waiting_count = 1;
    walk->kind = kind;
    walk->saw_alloca = false;
    walk->farthest = address;
    walk->at_computed_jump.address = 0;
    walk->lowest = (address & ~1U) - DC_WALK_REACH;
    memset(walk->passed, 0, sizeof walk->passed);
}

enum dc_walk_event dc_walk_on(struct dc_walk *walk, struct dc_path *path)
{
    enum dc_walk_event event = DC_WALK_ENDS;
    while (event == DC_WALK_ENDS && walk->waiting_count) {
        take_next_path(walk, path);
        event = follow(walk, path);
    }
    return event;
}
