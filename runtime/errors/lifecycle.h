/* The start and end of a process's reports, and their way through fork, exec and a loss of rights.
 */
#ifndef DEFCHECK_ERRORS_LIFECYCLE_H
#define DEFCHECK_ERRORS_LIFECYCLE_H

#include <stdbool.h>

void dc_reports_start(char *const *arguments);

/* Once all else has started. From then on, a file that cannot be used ends nothing. */
void dc_reports_program_starts(void);

/* Starts the reporter now, for a process that is about to lose the right to start it. */
void dc_reports_prepare(void);

/* Whether this is the process that the user started, and not a child of it. */
bool dc_is_first_process(void);

/* Whether this process came from a fork, and has executed nothing since. */
bool dc_is_forked_child(void);

/* After a change of user, groups, capabilities or root: has the reporter do the same. */
void dc_reports_follow_rights(void);

/* Runs `work` while no thread writes to the log or talks to the reporter. */
void dc_reports_exclude(void (*work)(int), int argument);

/* Before exec, which may fail. Adds what the next program needs to go on with the reports. */
struct dc_handover;
void dc_reports_hand_over(struct dc_handover *handover);

/* Before an exec that ends the checks: the summary so far. */
void dc_reports_sum_up(void);

/* In a child. `change` is 1 before it executes `path` unchecked, and -1 if that fails. */
void dc_count_unchecked_child(const char *path, int change);

/* In process 1, the child that holds the reporters; otherwise 0. */
int dc_reporter_keeper(void);

/* Runs just before the summary, for leaks, open resources and profiles. */
extern void (*dc_report_what_is_left)(void);

/* Whether this process has had errors, or any process of the run that it leads. */
bool dc_verdict_has_errors(void);

/* Prints the summary, once per process, and returns the status to exit with. */
int dc_reports_finish(int status);

void dc_reports_after_fork(void);

#endif
