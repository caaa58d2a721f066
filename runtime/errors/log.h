/* Where reports go. All of this needs the session. */
#ifndef DEFCHECK_ERRORS_LOG_H
#define DEFCHECK_ERRORS_LOG_H

#include "runtime/base/vector.h"
#include "runtime/process/handover.h"

/* Falls back on the log that is open already, or on standard error. */
void dc_log_open(void);

/* The log stays open across exec. */
void dc_log_hand_over(struct dc_handover *handover);
void dc_log_take_over(void);

bool dc_log_wants_color(void);

/* The same in all processes that write to one file, pipe or terminal. */
size_t dc_log_identity(void);

/* If set, takes what would be written. */
extern struct dc_vector *dc_log_diversion;

/* Writes whole lines as they are. */
void dc_log_write(const char *lines);

/* Writes each line of `text` after the process's prefix. */
void dc_log_print(const char *text);

#endif
