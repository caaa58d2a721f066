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

/* What would become of the record, which is neither printed nor counted. */
enum dc_verdict dc_record_judge(const struct dc_record *record);

/* Prints the record unless it is hidden, even if it was printed before. Errors are counted. */
enum dc_verdict dc_record_submit(const struct dc_record *record, bool is_error);

#endif
