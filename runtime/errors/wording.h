/* Puts an error into words. */
#ifndef DEFCHECK_ERRORS_WORDING_H
#define DEFCHECK_ERRORS_WORDING_H

#include "errors.h"
#include "report.h"
#include "twins.h"

/* A report with room for its text. */
struct dc_worded_error {
    struct dc_report report;
    char suppression_kind[16];
    char headline[384];
    char bytes[384];
    char address[640];
    char suspect[96];
    char origin[384];
    char twins[DC_MAX_TWINS][640];
    char map[2560];
};

void dc_word_error(struct dc_worded_error *worded, const struct dc_error *error, dc_stack_id stack);

#endif
