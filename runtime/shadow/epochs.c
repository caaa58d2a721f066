#include "epochs.h"

#include "checked-abi.h"

/* After this many hooks the witnesses lapse, so that calls become fast again. */
#define WATCH_BUDGET 200
#define REQUEST_BUDGET 20000

DC_EXPORT __thread struct dc_attention __defcheck_attention;
__thread struct dc_watch dc_watch;

_Static_assert(offsetof(struct dc_attention, watching) == DC_ATTENTION_WATCHING, "the plugin's");

static atomic_uint last_epoch;

void dc_notice_end_of_call(void)
{
    if (dc_watch.is_in_last_call)
        __defcheck_attention.watching = false;
}

uint32_t dc_watch_for_unknown_code(void)
{
    dc_notice_end_of_call();
    if (!dc_epoch_is_current(dc_watch.epoch)) {
        __defcheck_attention.arguments_pending = false;
        dc_watch.epoch = atomic_fetch_add_explicit(&last_epoch, 1, memory_order_relaxed) + 1;
        dc_watch.budget = 0;
        dc_watch.watches_shared_memory = dc_watch.is_in_last_call = false;
    }
    dc_watch.budget = (uint16_t)dc_max(dc_watch.budget, WATCH_BUDGET);
    __defcheck_attention.watching = true;
    return dc_watch.epoch;
}

void dc_watch_for_request(bool is_shared)
{
    dc_watch_for_unknown_code();
    dc_watch.budget = REQUEST_BUDGET;
    dc_watch.watches_shared_memory |= is_shared;
}

bool dc_epoch_is_current(uint32_t epoch)
{
    return __defcheck_attention.watching && !__defcheck_attention.arguments_pending &&
           epoch == dc_watch.epoch;
}
