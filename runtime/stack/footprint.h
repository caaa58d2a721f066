/* Recognises a stack that was seen before by its return addresses, without unwinding it. */
#ifndef DEFCHECK_STACK_FOOTPRINT_H
#define DEFCHECK_STACK_FOOTPRINT_H

#include "stack.h"

struct dc_return_slot {
    uintptr_t offset; /* in words from the innermost stack pointer */
    uintptr_t return_address;
};

struct dc_footprint {
    dc_stack_id stack;
    uint32_t count;
    struct dc_return_slot slots[]; /* the innermost first */
};

/* The footprint must have room for `count` slots. */
static inline void dc_footprint_take(struct dc_footprint *footprint, dc_stack_id stack,
                                     const uintptr_t *stack_pointer, const uintptr_t *offsets,
                                     size_t count)
{
    footprint->stack = stack;
    footprint->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        footprint->slots[i] = (struct dc_return_slot){offsets[i], stack_pointer[offsets[i]]};
}

/* Each return address that matches shows that the next one's frame exists. */
static inline bool dc_footprint_fits(const struct dc_footprint *footprint,
                                     const uintptr_t *stack_pointer)
{
    for (size_t i = 0; i < footprint->count; i++)
        if (stack_pointer[footprint->slots[i].offset] != footprint->slots[i].return_address)
            return false;
    return true;
}

#endif
