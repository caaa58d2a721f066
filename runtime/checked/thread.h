/* What each thread of checked code shares with the runtime. */
#ifndef DEFCHECK_CHECKED_THREAD_H
#define DEFCHECK_CHECKED_THREAD_H

#include "../shadow/records.h"

/* Where the undefined bits that this thread last loaded came from. */
extern __thread struct dc_source dc_last_source;

/* Returns a number that stays current until this thread may have run unknown code. */
uint32_t dc_watch_for_unknown_code(void);
bool dc_epoch_is_current(uint32_t epoch);

/* Watches for longer, on behalf of a client request. Others may write memory that `is_shared`. */
void dc_watch_for_request(bool is_shared);

/* Checked code runs again. A call that it made may have waited for what others wrote. */
void dc_notice_end_of_call(void);

/* Shows that a call to `callee` ran no unknown code, and waited for nothing. */
void dc_accept_call(const void *callee);

#endif
