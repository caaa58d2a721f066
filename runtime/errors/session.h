/* The state that reporting keeps for this process. */
#ifndef DEFCHECK_ERRORS_SESSION_H
#define DEFCHECK_ERRORS_SESSION_H

#include "runtime/base/base.h"

/*
 * Takes the lock that guards the log and the reporter's socket, with signals
 * blocked, and reads the options if nobody has. Returns what dc_session_leave needs. They nest.
 */
uint64_t dc_session_enter(void);
void dc_session_leave(uint64_t signal_mask);

/* Whether the calling thread has that lock. */
bool dc_session_is_entered(void);

/* False in a child that no fork handler has seen. It may share its parent's memory. */
bool dc_session_is_ours(void);

bool dc_session_is_silent(void);

/* The options as they were given, for the reporter. */
const char *dc_session_options(void);

/* In finish.c. */
void dc_finish_start(void);
void dc_finish_after_fork(void);

#endif
