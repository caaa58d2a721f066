#include "start.h"

#include "extents.h"
#include "family.h"
#include "large-slots.h"
#include "operators.h"
#include "policy.h"
#include "slots.h"
#include "spans.h"
#include "stray-writes.h"

#include "runtime/errors/errors.h"
#include "runtime/options/options.h"
#include "runtime/shadow/deferred.h"

void dc_heap_take_options(void)
{
    if (!dc_redzone_set(dc_options.redzone_size))
        dc_caution("--redzone-size has no effect: the heap was in use before defcheck started");
}

void dc_heap_start(void)
{
    dc_regions_start();
    dc_extents_start();
    dc_spans_start();
    dc_arenas_start();
    dc_slots_start();
    dc_large_slots_start();
    dc_policy_start();
    dc_deferring_start();
    dc_family_start();
    dc_operators_start();
}

static void check_all_blocks(void *unused)
{
    (void)unused;
    dc_check_all_guards();
    dc_slots_check_quarantines();
}

void dc_heap_finish(void)
{
    if (!dc_options.checking)
        return;
    /* Other threads go on, and may unmap what is being read. */
    dc_run_until_fault(check_all_blocks, NULL);
    dc_large_slots_check_quarantine();
}
