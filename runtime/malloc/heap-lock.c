#include "heap-lock.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sys/single_threaded.h>

/* Holders are even numbers, which leaves a bit for this. */
#define AWAITED 1U

#define MAX_LOCKS 32

/* libc exports the lock on its list of streams, and no header declares it. */
void _IO_list_lock(void);
void _IO_list_unlock(void);
void _IO_list_resetlock(void);

static struct dc_heap_lock *all_locks[MAX_LOCKS];
static size_t lock_count;
static __thread unsigned stream_list_holds;

/* Not the thread's id, which changes at a fork. */
static unsigned own_number(void)
{
    static atomic_uint last_number;
    static __thread unsigned number;
    while (DC_UNLIKELY(!number))
        number = last_number += 2;
    return number;
}

static bool try_to_lock(struct dc_heap_lock *lock)
{
    unsigned self = own_number(), holder = 0;
    if (DC_LIKELY(atomic_compare_exchange_strong(&lock->holder, &holder, self)))
        return true;
    if ((holder & ~AWAITED) != self)
        return false;
    lock->passes++;
    return true;
}

void dc_heap_lock(struct dc_heap_lock *lock)
{
    if (DC_LIKELY(try_to_lock(lock)))
        return;
    for (;;) {
        unsigned holder = lock->holder, wanted = (holder ? holder : own_number()) | AWAITED;
        if (!atomic_compare_exchange_strong(&lock->holder, &holder, wanted))
            continue;
        if (!holder)
            return;
        DC_SYSCALL(SYS_futex, &lock->holder, FUTEX_WAIT_PRIVATE, wanted);
    }
}

void dc_heap_unlock(struct dc_heap_lock *lock)
{
    if (DC_UNLIKELY(lock->passes))
        lock->passes--;
    else if (atomic_exchange(&lock->holder, 0) & AWAITED)
        DC_SYSCALL(SYS_futex, &lock->holder, FUTEX_WAKE_PRIVATE, 1);
}

/* Waits with empty hands: the holder may be in a signal handler that forks too. */
static void take_every_lock(void)
{
    for (size_t awaited = 0;;) {
        dc_heap_lock(all_locks[awaited]);
        size_t taken = 0;
        while (taken < lock_count && try_to_lock(all_locks[taken]))
            taken++;
        dc_heap_unlock(all_locks[awaited]);
        if (taken == lock_count)
            return;
        awaited = taken;
        while (taken)
            dc_heap_unlock(all_locks[--taken]);
    }
}

static void release_every_lock(void)
{
    for (size_t i = 0; i < lock_count; i++)
        dc_heap_unlock(all_locks[i]);
}

/* fork is about to take that list, whose holder may be waiting for a thread that allocates. */
static void before_fork(void)
{
    if (!__libc_single_threaded) {
        _IO_list_lock();
        stream_list_holds++;
    }
    take_every_lock();
}

static void after_fork_in_parent(void)
{
    release_every_lock();
    if (stream_list_holds) {
        stream_list_holds--;
        _IO_list_unlock();
    }
}

static void after_fork_in_child(void)
{
    release_every_lock();
    if (stream_list_holds)
        _IO_list_resetlock();
    stream_list_holds = 0;
}

void dc_heap_lock_across_forks(struct dc_heap_lock *lock)
{
    all_locks[lock_count++] = lock;
    if (lock_count == 1)
        pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
