/* Between the files of the planner that look at stock code. */
#ifndef DEFCHECK_PATCH_STOCK_PLANNER_H
#define DEFCHECK_PATCH_STOCK_PLANNER_H

#include "stock-plan.h"

/* Offsets count from the start of `code`, which is the whole segment. */
struct dc_planning {
    const struct dc_segment *segment;
    struct dc_code code;
    struct dc_stock_plan *plan;
    bool tells_valgrind; /* it has a request other than RUNNING_ON_VALGRIND */
};

/* Each architecture has its own. Returns NULL, or why the module is left alone. */
const char *dc_find_stock_sites(struct dc_planning *planning);

/* False if it overlaps a site, or somebody has changed its instructions in memory. */
bool dc_add_stock_site(struct dc_planning *planning, size_t offset, struct dc_recipe recipe);

static inline void dc_note_target(struct dc_planning *planning, size_t offset)
{
    if (offset < planning->code.size)
        planning->plan->targets[offset / 8] |= 1 << offset % 8;
}

static inline bool dc_is_noted_target(const struct dc_planning *planning, size_t offset)
{
    return offset < planning->code.size && planning->plan->targets[offset / 8] >> offset % 8 & 1;
}

#endif
