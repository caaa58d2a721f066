/*
 * Follows the paths through code from one address, without running it. Values are known in terms
 * of the registers at that address. Each instruction is passed once, by the first path to get
 * there.
 */
#ifndef DEFCHECK_STACK_ARM_PATHS_H
#define DEFCHECK_STACK_ARM_PATHS_H

#include "instruction.h"

/* How far from its start a walk may go, and how many of its paths may wait. */
#define DC_WALK_REACH ((uint32_t)128 << 10)
#define DC_WALK_WAITING 1024

enum {
    DC_VALUE_CONSTANT = DC_ARM_NO_REGISTER,
    DC_VALUE_UNKNOWN,
};

/* A register's first value plus an offset, or the word at that address. */
struct dc_value {
    uint8_t base;
    bool is_loaded;
    int32_t offset;
};

struct dc_path {
    uint32_t address; /* of the next instruction; odd for Thumb */
    struct dc_value values[DC_ARM_REGISTERS];
    uint16_t saved; /* the registers whose first values it has put on the stack */
    int32_t saved_at[DC_ARM_REGISTERS]; /* from the first stack pointer */
    bool has_jumped, has_called;
    uint32_t case_count; /* if a switch comes next */

    /* A function may end at a call that no jump, constant or register reaches across. */
    uint32_t last_gap; /* or 0 */
    uint16_t written_since_gaps;
};

/* Where a walk starts. */
enum dc_walk_kind {
    DC_FROM_INSTRUCTION, /* up to its first call, it follows only paths that could really run */
    DC_FROM_CALL,        /* takes the highest path first, and so soon finds a way out */
    DC_FROM_PROLOGUE, /* takes the lowest first, to learn where constants lie before it gets there
                       */
};

struct dc_walk {
    struct dc_arm_decoder *decoder;
    const struct dc_arm_code *code;
    enum dc_walk_kind kind;
    struct dc_path at_computed_jump; /* the first; its address is 0 until there is one */
    bool saw_alloca;                 /* the stack grew on one path of several */
    uint32_t lowest;
    uint32_t farthest;                 /* that a jump or a load of a constant has reached */
    uint8_t passed[DC_WALK_REACH / 8]; /* a bit for each halfword */
    size_t waiting_count;
    struct dc_path waiting[DC_WALK_WAITING];
};

enum dc_walk_event {
    DC_WALK_ENDS,
    DC_WALK_CALLS,   /* the path is about to call, and has the return address */
    DC_WALK_RETURNS, /* or makes a tail call; its pc holds the return address */
};

/* The decoder and the code must be set. */
void dc_walk_begin(struct dc_walk *walk, uint32_t address, enum dc_walk_kind kind);
enum dc_walk_event dc_walk_on(struct dc_walk *walk, struct dc_path *path);

static inline bool dc_value_is_first(struct dc_value value, unsigned number)
{
    return value.base == number && !value.is_loaded && !value.offset;
}

#endif
