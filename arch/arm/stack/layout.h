/* The layout of a frame that has no unwind table, as its function's code shows it. */
#ifndef DEFCHECK_STACK_ARM_LAYOUT_H
#define DEFCHECK_STACK_ARM_LAYOUT_H

#include "paths.h"

enum {
    DC_SLOT_UNCHANGED = 0,
    DC_SLOT_LOST = UINT8_MAX,
};

struct dc_frame_layout {
    int32_t size; /* from the base register's value to the caller's stack pointer */
    uint8_t base;
    /* How many words below that lies the caller's value of each register. lr's is the way back. */
    uint8_t slots[DC_ARM_REGISTERS];
};

/* The walk is scratch space with the decoder and the code set. An odd address is in Thumb code. */

bool dc_follows_call(struct dc_walk *walk, uint32_t address);

/* These are false unless the layout is certain. */
bool dc_layout_during_call(struct dc_walk *walk, uint32_t return_address,
                           struct dc_frame_layout *layout);
bool dc_layout_at_instruction(struct dc_walk *walk, uint32_t address,
                              struct dc_frame_layout *layout);

#endif
