/* Valgrind's suppression files. */
#ifndef DEFCHECK_REPORTER_SUPPRESSIONS_H
#define DEFCHECK_REPORTER_SUPPRESSIONS_H

#include "finding.h"

/* A finding's kind, which Addr1, Addr2 and the rest all match. */
#define DC_ACCESS_OF_ANY_SIZE "Addr"

#define DC_SUPPRESSION_INDENT "   "

enum dc_pattern_kind {
    DC_PATTERN_FUNCTION,
    DC_PATTERN_OBJECT,
    DC_PATTERN_SOURCE,
    DC_PATTERN_ANY_FRAMES,
};

struct dc_frame_pattern {
    enum dc_pattern_kind kind;
    char *glob;    /* for fnmatch */
    unsigned line; /* of a source file; 0 for any */
};

struct dc_suppression {
    char *name;
    const char *file;
    unsigned line;
    const char *kind;
    char *detail; /* a Param line, or a list of leak kinds; may be NULL */
    struct dc_frame_pattern *items;
    size_t count;
    uint64_t errors;
};

struct dc_suppressions {
    struct dc_suppression *items;
    size_t count;
};

extern struct dc_suppressions dc_suppressions;

/* Adds the file's Memcheck entries, or rejects it. */
void dc_suppressions_load(const char *name);

/* An entry that would hide the finding. The caller frees it. */
char *dc_suppression_generate(const struct dc_finding *finding);

/* The first entry that matches, or NULL. */
struct dc_suppression *dc_suppressions_match(const struct dc_finding *finding);

void dc_suppressions_for_each_used(void (*visit)(const struct dc_suppression *, void *context),
                                   void *context);

/* Whether a Param line, in our spelling or Memcheck's, covers the parameter that we reported. */
bool dc_param_line_matches(const char *line, const char *param);

#endif
