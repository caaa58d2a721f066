/*
 * The heap's locks. No thread waits for one while it holds another. A signal handler or a fork
 * handler passes those that its own thread holds.
 */
#ifndef DEFCHECK_MALLOC_HEAP_LOCK_H
#define DEFCHECK_MALLOC_HEAP_LOCK_H

#include "runtime/base/base.h"

/* Unlocked when zero. */
struct dc_heap_lock {
    atomic_uint holder;
    volatile unsigned passes;
};

void dc_heap_lock(struct dc_heap_lock *lock);
void dc_heap_unlock(struct dc_heap_lock *lock);

/* Has fork take the lock, so that the child finds whole what it guards. */
void dc_heap_lock_across_forks(struct dc_heap_lock *lock);

#endif
