/* Reports as lines for the log. */
#ifndef DEFCHECK_REPORTER_TEXT_OUTPUT_H
#define DEFCHECK_REPORTER_TEXT_OUTPUT_H

#include "finding.h"

void dc_text_output_start(uint64_t pid, bool use_color);
__attribute__((format(printf, 2, 3))) void dc_print_line(FILE *log, const char *format, ...);
void dc_print_blank_line(FILE *log);
void dc_print_finding(FILE *log, const struct dc_finding *finding);
void dc_print_error_marker(FILE *log, bool is_end);

/* The kind of a finding and its first call outside libc, on one line. The caller frees it. */
char *dc_finding_title(const struct dc_finding *finding);

#endif
