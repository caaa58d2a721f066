/*
 * An epoch lasts while a thread is known to run only checked code. A lapsing witness holds for the
 * epoch in which it was made.
 */
#ifndef DEFCHECK_SHADOW_EPOCHS_H
#define DEFCHECK_SHADOW_EPOCHS_H

#include "runtime/base/base.h"

/*
 * Checked code tests this whole word at calls and returns, and calls a hook unless it is zero.
 * The flags are separate bytes so that a signal handler cannot tear an update.
 */
struct dc_attention {
    _Alignas(uint32_t) volatile bool arguments_pending;
    volatile bool result_pending;
    volatile bool watching; /* for unknown code, on behalf of lapsing witnesses */
    bool unused;
};

extern __thread struct dc_attention __defcheck_attention;

extern __thread struct dc_watch {
    uint32_t epoch;
    uint16_t budget; /* of hooks; while it watches, every call is slow */
    bool watches_shared_memory;
    bool is_in_last_call; /* the witnesses hold for this call's own checks, and no longer */
} dc_watch;

/* Returns a number that stays current until this thread may have run unknown code. */
uint32_t dc_watch_for_unknown_code(void);
bool dc_epoch_is_current(uint32_t epoch);

/* Watches for longer, on behalf of a client request. Others may write memory that `is_shared`. */
void dc_watch_for_request(bool is_shared);

/* Checked code runs again. A call that it made may have waited for what others wrote. */
void dc_notice_end_of_call(void);

#endif
