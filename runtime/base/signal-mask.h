/* The calling thread's signal mask as the kernel has it, whatever the program believes. */
#ifndef DEFCHECK_BASE_SIGNAL_MASK_H
#define DEFCHECK_BASE_SIGNAL_MASK_H

#include "base.h"

#include <signal.h>

#define DC_MASK_SIZE sizeof(uint64_t)
#define DC_SIGNAL_BIT(number) ((uint64_t)1 << ((number) - 1))

/* All but SIGSYS: a trapped syscall would kill the process if that were blocked. */
#define DC_BLOCKABLE_SIGNALS (~DC_SIGNAL_BIT(SIGSYS))

/* Returns the old one. */
static inline uint64_t dc_change_true_mask(int how, uint64_t signals)
{
    uint64_t old = 0;
    DC_SYSCALL(SYS_rt_sigprocmask, how, &signals, &old, DC_MASK_SIZE);
    return old;
}

/*
 * The signals that the process has ignored from its start. One that is aimed at a thread which
 * blocks it is not dropped: it wakes another thread, whose wait then fails with EINTR.
 */
extern _Atomic uint64_t dc_dropped_signals;

/* Blocks those of `signals` that could run a handler, and returns the old mask. */
static inline uint64_t dc_hold_signals(uint64_t signals)
{
    return dc_change_true_mask(SIG_BLOCK, signals & ~dc_dropped_signals);
}

static inline void dc_set_true_mask(uint64_t mask)
{
    DC_SYSCALL(SYS_rt_sigprocmask, SIG_SETMASK, &mask, NULL, DC_MASK_SIZE);
}

static inline uint64_t dc_pending_signals(void)
{
    uint64_t pending = 0;
    DC_SYSCALL(SYS_rt_sigpending, &pending, sizeof pending);
    return pending;
}

/* Keeps from the program a signal that defcheck has raised. It must be blocked meanwhile. */
static inline void dc_discard_own_signal(int signal_number, uint64_t pending_before)
{
    uint64_t signal = DC_SIGNAL_BIT(signal_number);
    long no_wait[2] = {0};
    if (!(pending_before & signal))
        DC_SYSCALL(SYS_rt_sigtimedwait, &signal, NULL, no_wait, sizeof signal);
}

#endif
