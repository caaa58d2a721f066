/*
 * An error, a leak or a warning, as wording and stacks. The reporter symbolises it, applies
 * suppressions, the baseline and --only-module, and writes it as text or XML. Async-signal-safe.
 */
#ifndef DEFCHECK_ERRORS_REPORT_H
#define DEFCHECK_ERRORS_REPORT_H

#include "runtime/process/handover.h"
#include "runtime/stack/stack.h"

#define DC_MAX_SECTIONS 10

struct dc_section {
    const char *text;
    dc_stack_id stack; /* printed below the text; may be 0 */
};

struct dc_report {
    const char *kind;               /* in XML: "SyscallParam"; NULL for a plain warning */
    const char *suppression_kind;   /* "Param", "Cond", "Leak" */
    const char *suppression_detail; /* "write(buf)", "definite", or NULL */
    const char *function;           /* of libc, in place of the first stack's entry; or NULL */
    uint64_t bytes;                 /* for a leak */
    uint64_t blocks;
    uintptr_t origin_module; /* for an origin without a stack: any address in its module */
    bool needs_debug_data;   /* for the first frame of each stack, or else it is hidden */
    size_t section_count;
    struct dc_section sections[DC_MAX_SECTIONS]; /* the headline comes first */
};

static inline void dc_report_add(struct dc_report *report, const char *text, dc_stack_id stack)
{
    if (report->section_count < DC_MAX_SECTIONS)
        report->sections[report->section_count++] = (struct dc_section){text, stack};
}

/* What would become of the report, which is not printed. Errors are counted. */
enum dc_fate dc_report_judge(const struct dc_report *report, bool is_error);

/* Counts the report as an error, and prints it if its context is new. */
void dc_report_submit_once(const struct dc_report *report);

/* Prints the report unless it is hidden, even if it was printed before. Errors are counted. */
enum dc_fate dc_report_submit(const struct dc_report *report, bool is_error);

#endif
