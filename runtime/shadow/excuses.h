/*
 * The addresses at which the pattern is data. States cannot say so: checked code wants 0 for every
 * defined byte. Everything here is lock-free, and takes ranges that have states.
 */
#ifndef DEFCHECK_SHADOW_EXCUSES_H
#define DEFCHECK_SHADOW_EXCUSES_H

#include "runtime/base/base.h"

/* Whether part of a heap block was ever excused. */
extern atomic_bool dc_any_excuse_in_heap;

void dc_excuse(uintptr_t address, size_t size);

/* Excuses that reach well beyond the range may stay. */
void dc_withdraw_excuses(uintptr_t address, size_t size);

/* Gives a copy the excuses of its source. */
void dc_copy_excuses(uintptr_t to, uintptr_t from, size_t size);

/* How many of the range's first bytes are excused, and how many are not. */
size_t dc_excused_size(uintptr_t address, size_t size);
size_t dc_unexcused_size(uintptr_t address, size_t size);

static inline bool dc_is_excused(uintptr_t address)
{
    return dc_excused_size(address, 1);
}

#endif
