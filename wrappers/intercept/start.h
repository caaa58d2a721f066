/* Starts catching calls. */
#ifndef DEFCHECK_INTERCEPT_START_H
#define DEFCHECK_INTERCEPT_START_H

/* Runs while the library is relocated, since a checked resolver may call a stand-in. */
void dc_performers_start(void);

/* Around the mapping of the shadow, which must not count towards the program's limits. */
void dc_memory_limits_lift(void);
void dc_memory_limits_apply(void);

void dc_confinement_start(void);
void dc_wrappers_start(void);
void dc_wrappers_after_fork(void);

/* Runs in a forked child too. */
void dc_threads_start(void);

/* A caught clone calls this in a child that has its own copy of memory. */
extern void (*dc_after_fork_in_child)(void);

#endif
