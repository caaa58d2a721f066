/* Stores each distinct stack once. Lock-free. */
#ifndef DEFCHECK_STACK_DEPOT_H
#define DEFCHECK_STACK_DEPOT_H

#include "stack.h"

/* 0 if there is no room. */
dc_stack_id dc_stack_store(const uintptr_t *frames, size_t depth);

#endif
