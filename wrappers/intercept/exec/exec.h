/* Between the files that carry a run across exec. */
#ifndef DEFCHECK_INTERCEPT_EXEC_H
#define DEFCHECK_INTERCEPT_EXEC_H

#include "runtime/process/handover.h"
#include "wrappers/intercept/intercept.h"

#include <linux/filter.h>

/* Adds what a filter that the program has just set may punish. */
void dc_note_filter(const struct sock_filter *code, size_t length);

/* Gives the kernel the limits as the program set them. A hard one cannot be taken back. */
void dc_memory_limits_make_real(bool with_hard);

/* Makes the exec in a child, and exits with --error-exitcode after it. Returns only a failure. */
dc_syscall_performer dc_exec_and_keep_verdict;

/* This process's own: a vfork child does not change its parent's. */
struct dc_confinement *dc_confinement(void);

#endif
