/*
 * A finding of any kind, as wording and stacks. The reporter symbolises it, applies suppressions,
 * the baseline and --only-module, and writes it as text or XML. Async-signal-safe.
 */
#ifndef DEFCHECK_INTERNAL_RECORD_H
#define DEFCHECK_INTERNAL_RECORD_H

#include "internal/stack.h"

#define DC_MAX_SECTIONS 8

struct dc_section {
    const char *text;
    dc_stack_id stack; /* printed below the text; may be 0 */
};

struct dc_record {
    const char *kind;               /* in XML: "SyscallParam"; NULL for a plain warning */
    const char *suppression_kind;   /* "Param", "Cond", "Leak" */
    const char *suppression_detail; /* "write(buf)", "definite", or NULL */
    uint64_t bytes;                 /* for a leak */
    uint64_t blocks;
    uintptr_t origin_module; /* for an origin without a stack: any address in its module */
    size_t section_count;
    struct dc_section sections[DC_MAX_SECTIONS]; /* the headline comes first */
};

enum dc_verdict {
    DC_VERDICT_KEPT,
    DC_VERDICT_SUPPRESSED,
    DC_VERDICT_IN_BASELINE,
    DC_VERDICT_IN_OTHER_MODULE,
    DC_VERDICT_COUNT,
};

static inline void dc_record_add(struct dc_record *record, const char *text, dc_stack_id stack)
{
    if (record->section_count < DC_MAX_SECTIONS)
        record->sections[record->section_count++] = (struct dc_section){text, stack};
}

/* What would become of the record, which is not printed. Errors are counted. */
enum dc_verdict dc_record_judge(const struct dc_record *record, bool is_error);

/* Counts the record as an error, and prints it if its context is new. */
void dc_record_submit_once(const struct dc_record *record);

/* Prints the record unless it is hidden, even if it was printed before. Errors are counted. */
enum dc_verdict dc_record_submit(const struct dc_record *record, bool is_error);

/* A profile is sent to the reporter in pieces: stacks, then samples of them, then its format. */

enum dc_profile_format {
    DC_PROFILE_MASSIF,
    DC_PROFILE_CALLGRIND,
};

struct dc_sample {
    uint64_t stack, bytes, calls, nanoseconds;
};

struct dc_vector;

void dc_profile_add_stack(uint64_t number, const char *label, dc_stack_id stack);
void dc_profile_add_samples(const struct dc_sample *samples, size_t count);
void dc_profile_end_snapshot(uint64_t time, bool is_peak);
void dc_profile_render(enum dc_profile_format format, struct dc_vector *file);

/* Like dc_stack_capture, but on armhf the reporter goes on where the unwind tables end. */
dc_stack_id dc_stack_for_report(size_t depth);

#endif
