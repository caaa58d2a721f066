/* Where the state byte of each byte of the program lives. */
#ifndef DEFCHECK_SHADOW_LAYOUT_H
#define DEFCHECK_SHADOW_LAYOUT_H

#include "checked-abi.h"

#include "runtime/base/base.h"
#include "shadow/arch.h"

/* Runs while the library is relocated, so it may call nothing outside it. False if it fails. */
bool dc_shadow_map(void);

/* Why dc_shadow_map failed, with the remedy. */
const char *dc_shadow_failure(void);

/* The address space that dc_shadow_map took, other than from dc_pages_map. */
size_t dc_shadow_reserved_size(void);

/* How many of the range's first bytes have a state. */
size_t dc_shadow_covered(uintptr_t address, size_t size);

/* Moves the shadow out of a range that the program is about to map, if that can be done. */
void dc_shadow_make_way(uintptr_t address, size_t size);

/* Whether the range overlaps the shadow, which is not the program's to use. */
bool dc_overlaps_shadow(uintptr_t address, size_t size);

#endif
