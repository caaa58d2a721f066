/* Spares the signal for a bare syscall instruction that runs often. */
#ifndef DEFCHECK_X86_64_INTERCEPT_HOT_CALLS_H
#define DEFCHECK_X86_64_INTERCEPT_HOT_CALLS_H

#include "runtime/stack/own-stacks.h"

/* In the trap, while signals are blocked. */
void dc_count_trap(uintptr_t after_syscall);

/* Like dc_diverted_entry and dc_catch_diverted, but they keep the flags and all vectors too. */
void dc_hot_entry(void);
dc_stack_work dc_catch_hot;

#endif
