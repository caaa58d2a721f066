#include "base.h"
#include "signal-mask.h"

#include <linux/futex.h>
#include <signal.h>

enum {
    UNLOCKED,
    LOCKED,
    CONTENDED,
};

atomic_int dc_signal_safe_locks_held;

void dc_lock(struct dc_lock *lock)
{
    int expected = UNLOCKED;
    if (DC_LIKELY(atomic_compare_exchange_strong(&lock->state, &expected, LOCKED)))
        return;
    while (atomic_exchange(&lock->state, CONTENDED) != UNLOCKED)
        DC_SYSCALL(SYS_futex, &lock->state, FUTEX_WAIT_PRIVATE, CONTENDED);
}

void dc_unlock(struct dc_lock *lock)
{
    if (atomic_exchange(&lock->state, UNLOCKED) == CONTENDED)
        DC_SYSCALL(SYS_futex, &lock->state, FUTEX_WAKE_PRIVATE, 1);
}

_Atomic uint64_t dc_dropped_signals;

uint64_t dc_lock_without_signals(struct dc_lock *lock)
{
    uint64_t mask = dc_hold_signals(DC_BLOCKABLE_SIGNALS);
    dc_signal_safe_locks_held++;
    dc_lock(lock);
    return mask;
}

void dc_unlock_with_signals(struct dc_lock *lock, uint64_t mask)
{
    dc_unlock(lock);
    dc_signal_safe_locks_held--;
    dc_set_true_mask(mask);
}
