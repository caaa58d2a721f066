/* Keeps from the program the signals that reporting raises. They must be blocked meanwhile. */
#ifndef DEFCHECK_REPORT_OWN_SIGNALS_H
#define DEFCHECK_REPORT_OWN_SIGNALS_H

#include "internal/base.h"

static inline uint64_t dc_pending_signals(void)
{
    uint64_t pending = 0;
    DC_SYSCALL(SYS_rt_sigpending, &pending, sizeof pending);
    return pending;
}

static inline void dc_discard_own_signal(int signal_number, uint64_t pending_before)
{
    uint64_t signal = (uint64_t)1 << (signal_number - 1);
    long no_wait[2] = {0};
    if (!(pending_before & signal))
        DC_SYSCALL(SYS_rt_sigtimedwait, &signal, NULL, no_wait, sizeof signal);
}

#endif
