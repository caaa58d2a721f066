#include "start.h"

#include "extents.h"
#include "family.h"
#include "large-slots.h"
#include "policy.h"
#include "slots.h"
#include "spans.h"

void dc_heap_start(void)
{
    dc_regions_start();
    dc_extents_start();
    dc_spans_start();
    dc_arenas_start();
    dc_slots_start();
    dc_large_slots_start();
    dc_policy_start();
    dc_family_start();
}
