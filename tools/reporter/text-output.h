/* Reports as lines for the log. */
#ifndef DEFCHECK_REPORTER_TEXT_OUTPUT_H
#define DEFCHECK_REPORTER_TEXT_OUTPUT_H

#include "finding.h"

void dc_text_output_start(uint64_t pid, bool use_color);
__attribute__((format(printf, 2, 3))) void dc_print_line(FILE *log, const char *format, ...);
void dc_print_blank_line(FILE *log);
void dc_print_finding(FILE *log, const struct dc_finding *finding);

#endif
