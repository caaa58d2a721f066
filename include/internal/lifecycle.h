/* The hooks that runtime/lifecycle.c and the process stand-ins call, part by part. */
#ifndef DEFCHECK_INTERNAL_LIFECYCLE_H
#define DEFCHECK_INTERNAL_LIFECYCLE_H

#include <stdbool.h>

/*
 * The library's constructor calls these in order. It runs before all other constructors, unless
 * the library came by dlopen. The shadow and the heap work even earlier.
 */
void dc_reports_start(void);
void dc_authoring_start(void);
void dc_wrappers_start(void);
void dc_heap_start(void);

/* Starts the reporter now, for a process that is about to lose the right to start it. */
void dc_reports_prepare(void);

/* Whether this is the process that the user started, and not a child of it. */
bool dc_is_first_process(void);

/* Runs in a forked child too. */
void dc_control_start(void);

/* Leaks, open resources and profiles, as far as the options ask for them. */
void dc_report_what_is_left(void);

/* Prints the summary, once per process, and returns the status to exit with. */
int dc_reports_finish(int status);

/*
 * For a child that has its own copy of memory. It may run twice: a caught clone calls it, since
 * only fork() runs pthread_atfork's handlers, and so does a handler, since a clone may go unseen.
 */
void dc_after_fork_in_child(void);
void dc_reports_after_fork(void);
void dc_wrappers_after_fork(void);

#endif
