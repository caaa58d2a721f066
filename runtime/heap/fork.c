/* Keeps the heap's locks consistent across fork. */
#include "slots.h"

#include <pthread.h>

/* Other libraries' fork handlers may allocate while this thread holds every lock. */
static __thread bool holds_every_lock;

void dc_heap_lock(struct dc_lock *lock)
{
    if (!holds_every_lock)
        dc_lock(lock);
}

void dc_heap_unlock(struct dc_lock *lock)
{
    if (!holds_every_lock)
        dc_unlock(lock);
}

static void before_fork(void)
{
    dc_slots_for_each_lock(dc_lock);
    holds_every_lock = true;
}

static void after_fork(void)
{
    holds_every_lock = false;
    dc_slots_for_each_lock(dc_unlock);
}

void dc_heap_watch_forks(void)
{
    pthread_atfork(before_fork, after_fork, after_fork);
}
