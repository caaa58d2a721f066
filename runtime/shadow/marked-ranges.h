/*
 * A program may call a buffer defined first, and fill in its fields later. The runs of pattern that
 * are left between them have no shape that could be learnt at the request. So the latest such
 * ranges are kept, and are looked at again when a copy is about to be reported.
 */
#ifndef DEFCHECK_SHADOW_MARKED_RANGES_H
#define DEFCHECK_SHADOW_MARKED_RANGES_H

#include "pattern-scan.h"

typedef void dc_run_visitor(struct dc_pattern_run run, void *context);

/* The range may hold the pattern. A heap range that must make room has its runs visited. */
void dc_marked_range_add(uintptr_t address, size_t size, dc_run_visitor *visit);

/* Drops those that lie in a heap block, after a visit to their runs. */
void dc_marked_ranges_drop(uintptr_t block, size_t size, dc_run_visitor *visit);

/* Whether the run may be a copy from one. Its start is 0 for a number. `is_cut` if it ends a range.
 */
bool dc_may_come_from_marked_range(struct dc_pattern_run run, bool is_cut);

#endif
