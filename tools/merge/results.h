/* The errors of many runs, as read from their XML. All text is valid UTF-8, and lasts. */
#ifndef DEFCHECK_MERGE_RESULTS_H
#define DEFCHECK_MERGE_RESULTS_H

#include "tools/reporter/support.h"

struct dc_call {
    const char *function, *module; /* "" if unknown */
    const char *file;              /* with its folder; NULL without debug data */
    unsigned line;
    uint64_t address;
};

/* Lines of a report, and the stack below them. */
struct dc_passage {
    const char *text;
    struct dc_call *items;
    size_t count;
};

/* One context, from however many processes. */
struct dc_merged_error {
    const char *kind;
    struct dc_passage *items; /* the headline comes first */
    size_t count;
    uint64_t errors;
    uint64_t leaked_bytes;
    size_t processes;
    uint64_t last_process;
    struct {
        const char **items;
        size_t count;
    } commands;
};

/* The errors whose bad bytes began in one variable or allocation. */
struct dc_group {
    const char *origin; /* NULL if it is unknown, and then the group has one error */
    struct dc_merged_error **items;
    size_t count;
};

struct dc_results {
    struct dc_group **items;
    size_t count;
    size_t files, unfinished_files;
    size_t contexts;
    uint64_t errors;
};

/* reading.c. False, after a message, if the file cannot be used. */
bool dc_read_results(struct dc_results *results, const char *path);

/* grouping.c. Returns the like of `error` that was there before, or else a copy of it. */
struct dc_merged_error *dc_merge_error(struct dc_results *results,
                                       const struct dc_merged_error *error);

/* The first call outside libc and Valgrind, preferring one with a source line. May be NULL. */
const struct dc_call *dc_main_call(const struct dc_passage *passage);

/* phrases.c. The caller frees these. */
char *dc_phrase_call(const struct dc_call *call);
char *dc_phrase_count(const struct dc_merged_error *error);
char *dc_phrase_group(const struct dc_group *group);
char *dc_phrase_totals(const struct dc_results *results);

/* The folder of the project's source: absolute, with a slash at its end. */
extern const char *dc_source_root;

void dc_write_text(FILE *output, const struct dc_results *results);
void dc_write_sarif(FILE *output, const struct dc_results *results);
void dc_write_html(FILE *output, const struct dc_results *results);

#endif
