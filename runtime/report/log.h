/* Where reports go. All of this needs the session. */
#ifndef DEFCHECK_REPORT_LOG_H
#define DEFCHECK_REPORT_LOG_H

#include <stdbool.h>

/* If the chosen log cannot be opened, ends the process or else uses standard error. */
void dc_log_open(bool failure_is_fatal);

bool dc_log_wants_color(void);

/* Writes whole lines as they are. */
void dc_log_write(const char *lines);

/* Writes each line of `text` after the process's prefix. */
void dc_log_print(const char *text);

#endif
