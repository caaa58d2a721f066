/* Puts an error into words. */
#ifndef DEFCHECK_ERRORS_WORDING_H
#define DEFCHECK_ERRORS_WORDING_H

#include "errors.h"
#include "report.h"

/* A report with room for its text. Small, because it may lie on a signal stack. */
struct dc_worded_error {
    struct dc_report report;
    char suppression_kind[16];
    char headline[384];
    char bytes[384];
    char address[384];
    char suspect[96];
    char origin[384];
};

void dc_word_error(struct dc_worded_error *worded, const struct dc_error *error, dc_stack_id stack);

#endif
