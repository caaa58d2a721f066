/* What each thread of checked code shares with the runtime. */
#ifndef DEFCHECK_CHECKED_THREAD_H
#define DEFCHECK_CHECKED_THREAD_H

#include "../shadow/records.h"

/* Where the undefined bits that this thread last loaded came from. */
extern __thread struct dc_source dc_last_source;

/* Returns a number that stays current until this thread may have run unknown code. */
uint16_t dc_watch_for_unknown_code(void);
bool dc_epoch_is_current(uint16_t epoch);

#endif
