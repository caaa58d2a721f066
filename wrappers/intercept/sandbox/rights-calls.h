/* The performers of calls that an architecture may have in a second form. */
#ifndef DEFCHECK_INTERCEPT_SANDBOX_RIGHTS_CALLS_H
#define DEFCHECK_INTERCEPT_SANDBOX_RIGHTS_CALLS_H

#include "wrappers/intercept/intercept.h"

dc_syscall_performer dc_perform_rights_change;
dc_syscall_performer dc_perform_setuid, dc_perform_setreuid, dc_perform_setresuid;

#endif
