/* The hooks that runtime/lifecycle.c and the process stand-ins call, part by part. */
#ifndef DEFCHECK_INTERNAL_LIFECYCLE_H
#define DEFCHECK_INTERNAL_LIFECYCLE_H

/*
 * The library's constructor calls these in order. The shadow and the heap work before it runs,
 * and other libraries' constructors may already have called any stand-in.
 */
void dc_reports_start(void);
void dc_authoring_start(void);
void dc_wrappers_start(void);

/* Starts the reporter now, for a process that is about to lose the right to start it. */
void dc_reports_prepare(void);

/* Runs in a forked child too. */
void dc_control_start(void);

/* Leaks, open resources and profiles, as far as the options ask for them. */
void dc_report_what_is_left(void);

/* Prints the summary, once per process, and returns the status to exit with. */
int dc_reports_finish(int status);

/* Run in a child that has its own copy of memory; registered with pthread_atfork. */
void dc_reports_after_fork(void);
void dc_wrappers_after_fork(void);

#endif
