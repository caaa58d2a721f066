/* The variables by which a run reaches the programs that it executes. */
#ifndef DEFCHECK_INTERCEPT_EXEC_ENVIRONMENT_H
#define DEFCHECK_INTERCEPT_EXEC_ENVIRONMENT_H

#include "runtime/process/handover.h"

enum dc_variable {
    DC_PRELOAD,
    DC_LIBRARY_PATH, /* like the first, a list to which we add one word */
    DC_RUN,
    DC_HANDOVER,
    DC_PADDING,
    DC_VARIABLES,
};

/* Each with its '='. */
extern const char *const dc_variable_names[DC_VARIABLES];

/* NULL where the variable is not needed. */
extern const char *dc_our_values[DC_VARIABLES];

extern const char *dc_runtime_path;

/* Notes the variables, and takes them out of the program's sight. */
void dc_environment_start(void);

/* Where a list with colons or spaces has `word`, or NULL. */
const char *dc_find_word(const char *list, const char *word);

/* Appends the list without that word. Returns the end. */
char *dc_copy_without_word(char *to, const char *list, const char *word);

/* An environment that the program gave to exec. */
struct dc_given_environment {
    char *const *entries;
    size_t count;
    const char *values[DC_VARIABLES];
    size_t positions[DC_VARIABLES];
    bool only_lists_libraries; /* as for ldd: the loader will run no code */
};

/* False if the array cannot be read, which is for the kernel to say. */
bool dc_environment_survey(struct dc_given_environment *given, char *const *entries);

/* Whether another launcher made it. */
bool dc_environment_starts_run(const struct dc_given_environment *given);

enum dc_preloading {
    DC_PRELOAD_AS_GIVEN,
    DC_PRELOAD_ADDED,
    DC_PRELOAD_REMOVED,
};

/* `handover` may be NULL. The result lasts until the thread's next call or a release. */
char *const *dc_environment_for_child(const struct dc_given_environment *given,
                                      enum dc_preloading preloading,
                                      const struct dc_handover *handover);
void dc_environment_release(void);

#endif
