/* The hooks that runtime/lifecycle.c and the process stand-ins call, part by part. */
#ifndef DEFCHECK_INTERNAL_LIFECYCLE_H
#define DEFCHECK_INTERNAL_LIFECYCLE_H

#include <stdbool.h>

/*
 * The library's constructor calls these in order. It runs before all other constructors, unless
 * the library came by dlopen. The shadow and the heap work even earlier.
 */
void dc_reports_start(char *const *arguments);
void dc_confinement_start(void);
void dc_authoring_start(void);
void dc_wrappers_start(void);
void dc_heap_start(void);

/* Last of all. From then on, a file that cannot be used ends nothing. */
void dc_reports_program_starts(void);

/* Around the mapping of the shadow, which must not count towards the program's limits. */
void dc_memory_limits_lift(void);
void dc_memory_limits_apply(void);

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

/* Runs in a forked child too. */
void dc_control_start(void);

/* Whom the program has allowed to trace it under Yama, as PR_SET_PTRACER takes it. */
extern long dc_programs_ptracer;

/* Sets that again, after defcheck has named another. */
void dc_restore_ptracer(void);

/* Runs in a forked child too. */
void dc_threads_start(void);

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
