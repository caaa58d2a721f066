/* What an address lies in: a heap block, a chunk of a pool or a stack variable. */
#ifndef DEFCHECK_BLOCKS_CONTAINER_H
#define DEFCHECK_BLOCKS_CONTAINER_H

#include "runtime/stack/stack.h"

/* Names where undefined bytes came from; 0 is unknown. */
typedef uint32_t dc_origin_id;

enum dc_container_kind {
    DC_CONTAINER_UNKNOWN, /* mapped, but neither heap nor a checked stack variable */
    DC_CONTAINER_UNMAPPED,
    DC_CONTAINER_HEAP_BLOCK,
    DC_CONTAINER_FREED_BLOCK,
    DC_CONTAINER_STACK_VARIABLE,
};

/* The address may lie past the end of a heap block. */
struct dc_container {
    enum dc_container_kind kind;
    uintptr_t start;
    size_t size;
    dc_stack_id allocated;
    dc_stack_id freed;
    dc_origin_id variable;
};

#endif
