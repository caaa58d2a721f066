/* Whether an access by checked code, or by a libc function that it calls, stays in bounds. */
#ifndef DEFCHECK_INSTRUMENTED_BOUNDS_H
#define DEFCHECK_INSTRUMENTED_BOUNDS_H

#include "runtime/base/base.h"

struct dc_range {
    uintptr_t start;
    size_t size;
};

/* These two report what is invalid, and then return false. `function` is NULL outside libc. */
bool dc_check_read(const char *function, uintptr_t address, size_t size);

/* An invalid write has been dealt with: its target's states must be left alone. */
bool dc_check_write(const char *function, uintptr_t address, size_t size);

/* An aligned word or vector may reach past the valid bytes. Returns a bit for each extra byte. */
uint64_t dc_extra_bytes_of_load(uintptr_t address, size_t size);

/* `count` is the function's third argument, or SIZE_MAX if it has none. */
void dc_report_overlap(const char *function, uintptr_t to, uintptr_t from, size_t count);

static inline bool dc_ranges_overlap(struct dc_range a, struct dc_range b)
{
    return a.size && b.size && (a.start - b.start < b.size || b.start - a.start < a.size);
}

#endif
