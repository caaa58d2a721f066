/*
 * Checks and marks ranges of the program's memory. Everything here is async-signal-safe, leaves
 * errno alone and accepts wild addresses and sizes.
 */
#ifndef DEFCHECK_SHADOW_RANGES_H
#define DEFCHECK_SHADOW_RANGES_H

#include "runtime/blocks/container.h"

/* The first run of bad bytes in a range. */
struct dc_bad_run {
    size_t offset;
    size_t length;
    dc_origin_id origin;
    bool origin_is_guess; /* the bytes were computed, not just copied */
};

/* Freed, outside a heap block, marked NOACCESS or unmapped. */
bool dc_find_unaddressable(uintptr_t address, size_t size, struct dc_bad_run *found);

/* The range must be addressable. */
bool dc_find_undefined(uintptr_t address, size_t size, struct dc_bad_run *found);

enum dc_badness {
    DC_BYTES_FINE,
    DC_BYTES_UNADDRESSABLE,
    DC_BYTES_UNDEFINED,
};

/* The two above, in that order. */
enum dc_badness dc_find_bad_bytes(uintptr_t address, size_t size, bool must_be_defined,
                                  struct dc_bad_run *found);

/* The same for a buffer that must be defined, which is then searched by value too. */
enum dc_badness dc_judge_bytes(uintptr_t address, size_t size, uintptr_t site,
                               struct dc_bad_run *found);

bool dc_is_addressable(uintptr_t address, size_t size);

/* And addressable. */
bool dc_is_defined(uintptr_t address, size_t size);

/* These two also search by value, as by-value.h says. For a field, false proves nothing. */
bool dc_bytes_are_set(uintptr_t address, size_t size, uintptr_t site);
bool dc_field_is_set(uintptr_t address, size_t size, uintptr_t site);

/* Whether every part of a range is set. It gives up on what would take thought. */
bool dc_is_surely_defined(uintptr_t address, size_t size);

void dc_mark_defined(uintptr_t address, size_t size);

/* If set, runs before marked bytes are judged, to define what the kernel took with no call. */
extern void (*_Atomic dc_catch_up_with_kernel)(void);

/* Keeps the bytes' values; they count as undefined until they change. */
void dc_mark_undefined(uintptr_t address, size_t size, dc_origin_id origin);

#endif
