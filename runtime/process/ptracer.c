#include "ptracer.h"

#include "handover.h"

#include "runtime/options/options.h"

#include <sys/prctl.h>

long dc_programs_ptracer;

void dc_restore_ptracer(void)
{
    DC_SYSCALL(SYS_prctl, PR_SET_PTRACER,
               dc_options.allow_ptrace ? (long)PR_SET_PTRACER_ANY : dc_programs_ptracer);
}

void dc_ptracer_start(bool is_forked_child)
{
    /* The kernel keeps the choice across exec, but not across fork. */
    dc_programs_ptracer = is_forked_child ? 0 : dc_inherited.ptracer;
    if (dc_options.allow_ptrace)
        dc_restore_ptracer();
}
