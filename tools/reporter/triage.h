/* Decides what becomes of each finding, and keeps the contexts of one process. */
#ifndef DEFCHECK_REPORTER_TRIAGE_H
#define DEFCHECK_REPORTER_TRIAGE_H

#include "suppressions.h"

#include "runtime/errors/contexts.h"

struct dc_context {
    struct dc_suppression *suppression;
    char *report; /* NULL unless it was printed */
    uint64_t errors;
};

struct dc_contexts {
    struct dc_context *items;
    size_t count;
};

void dc_triage_start(void);
struct dc_outcome dc_triage(const struct dc_finding *finding, enum dc_report_mode mode, FILE *log);
void dc_triage_count(uint64_t context, uint64_t errors);
void dc_triage_finish(FILE *log);

#endif
