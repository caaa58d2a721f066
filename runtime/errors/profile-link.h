/* A profile is sent to the reporter in pieces: stacks, then samples of them, then its format. */
#ifndef DEFCHECK_ERRORS_PROFILE_LINK_H
#define DEFCHECK_ERRORS_PROFILE_LINK_H

#include "runtime/base/vector.h"
#include "runtime/stack/stack.h"

enum dc_profile_format {
    DC_PROFILE_MASSIF,
    DC_PROFILE_CALLGRIND,
};

struct dc_sample {
    uint64_t stack, bytes, calls, nanoseconds;
};

void dc_profile_add_stack(uint64_t number, const char *label, dc_stack_id stack);
void dc_profile_add_samples(const struct dc_sample *samples, size_t count);
void dc_profile_end_snapshot(uint64_t time, bool is_peak);
void dc_profile_render(enum dc_profile_format format, struct dc_vector *file);

#endif
