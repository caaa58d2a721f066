/* A profile that the runtime sends piece by piece, and the formats that it is written in. */
#ifndef DEFCHECK_REPORTER_PROFILE_H
#define DEFCHECK_REPORTER_PROFILE_H

#include "finding.h"

#include "runtime/errors/profile-link.h"

struct dc_profile_snapshot {
    uint64_t time;
    bool is_peak;
    size_t end; /* of its samples, which follow those of the one before */
};

struct dc_profile {
    uint64_t pid;
    const char *command;
    struct {
        struct dc_trace *items; /* each one's text is its label */
        size_t count;
    } stacks;
    struct {
        struct dc_sample *items;
        size_t count;
    } samples;
    struct {
        struct dc_profile_snapshot *items;
        size_t count;
    } snapshots;
};

/* Takes one of the DC_REQUEST_PROFILE_ requests. Only the last writes to `output`. */
void dc_profile_take(const struct dc_field *subject, struct dc_message *request, FILE *output);

void dc_write_massif(FILE *output, const struct dc_profile *profile);
void dc_write_callgrind(FILE *output, const struct dc_profile *profile);

/* Writes someone else's text, or "???", on one line. */
void dc_put_name(FILE *output, const char *name);

#endif
