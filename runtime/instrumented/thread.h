/* What each thread of checked code shares with the runtime. */
#ifndef DEFCHECK_INSTRUMENTED_THREAD_H
#define DEFCHECK_INSTRUMENTED_THREAD_H

#include "runtime/shadow/tracking.h"

/* Where the undefined bits that this thread last loaded came from. */
extern __thread struct dc_source dc_last_source;

/* Shows that a call to `callee` ran no unknown code, and waited for nothing. */
void dc_accept_call(const void *callee);

#endif
