/* The bytes that checked code must not load or store. */
#ifndef DEFCHECK_SHADOW_FORBIDDEN_H
#define DEFCHECK_SHADOW_FORBIDDEN_H

#include "ranges.h"

/*
 * Finds the first run that is fenced or marked NOACCESS, and ends the stale marks before it.
 * Unmapped and protected pages do not count: a program may handle their faults.
 */
bool dc_find_forbidden(uintptr_t address, size_t size, struct dc_bad_run *found);

#endif
