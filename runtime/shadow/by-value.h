/*
 * Stock code copies unset bytes without their states. So bytes that are the fill pattern count as
 * unset wherever they lie, if chance cannot explain them and nobody has accepted them as data.
 *
 * Ranges must be addressable. A site is any number but 0 that tells uses apart, such as a wrapper's
 * address.
 */
#ifndef DEFCHECK_SHADOW_BY_VALUE_H
#define DEFCHECK_SHADOW_BY_VALUE_H

#include "odds.h"
#include "ranges.h"

enum dc_sighting {
    DC_NO_PATTERN,
    DC_HARMLESS_PATTERN, /* excused or too short here, though a copy of it might not be */
    DC_UNSET_PATTERN,
};

/* For a buffer, a string or an array. The second is for those who ask only about unset bytes. */
enum dc_sighting dc_search_for_pattern(uintptr_t address, size_t size, uintptr_t site,
                                       struct dc_bad_run *found);
bool dc_find_pattern_in_bytes(uintptr_t address, size_t size, uintptr_t site,
                              struct dc_bad_run *found);

/* For a field that the kernel reads as one number. One of under 4 bytes is never found. */
bool dc_find_pattern_in_field(uintptr_t address, size_t size, uintptr_t site,
                              struct dc_bad_run *found);

/* The same for the low `size` bytes of a value. */
bool dc_find_pattern_in_number(uint64_t value, size_t size, uintptr_t site,
                               struct dc_bad_run *found);

/* If this is false, no part of the range holds the pattern or uses a chance. */
bool dc_may_hold_pattern(uintptr_t address, size_t size);

/* An unset int that was widened has zeros or ones above it, which an address has not. */
static inline bool dc_low_half_is_like_pattern(uint64_t value)
{
    uint32_t upper = (uint32_t)(value >> 32);
    return dc_is_like_half_pattern((uint32_t)value) &&
           (!upper || upper == UINT32_MAX || dc_is_like_half_pattern(upper));
}

#endif
