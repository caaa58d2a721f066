/* The state that reporting keeps for this process. */
#ifndef DEFCHECK_REPORT_SESSION_H
#define DEFCHECK_REPORT_SESSION_H

#include "internal/base.h"

/*
 * Takes the lock that guards the log, the reporter's socket and the module list, with signals
 * blocked, and reads the options if nobody has. Returns what dc_session_leave needs.
 */
uint64_t dc_session_enter(void);
void dc_session_leave(uint64_t signal_mask);

/* Whether the calling thread has that lock. */
bool dc_session_is_entered(void);

/* False in a child that no fork handler has seen. It may share its parent's memory. */
bool dc_session_is_ours(void);

bool dc_session_is_silent(void);

/* A file that an option names is unusable. That stops a run from starting, but ends no child. */
void dc_session_reject(const char *mistake);

/* DEFCHECK_OPTIONS as it was at the start. */
const char *dc_session_options(void);

#endif
