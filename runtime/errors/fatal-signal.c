/* The last words of a process that a signal ends. */
#include "errors.h"
#include "lifecycle.h"
#include "report.h"
#include "session.h"

#include "runtime/options/options.h"

#include <inttypes.h>
#include <string.h>

/* The kernel raised it for the instruction that the thread was running. */
static bool is_fault(const siginfo_t *info)
{
    int number = info->si_signo;
    return info->si_code > 0 && (number == SIGSEGV || number == SIGBUS || number == SIGILL ||
                                 number == SIGFPE || number == SIGTRAP || number == SIGSYS);
}

static const char *cause_of_fault(const siginfo_t *info)
{
    switch (info->si_signo) {
    case SIGSEGV:
        return info->si_code == SEGV_MAPERR   ? "Access not within mapped region"
               : info->si_code == SEGV_ACCERR ? "Bad permissions for mapped region"
                                              : "General Protection Fault";
    case SIGBUS:
        return info->si_code == BUS_ADRALN ? "Invalid address alignment"
                                           : "Non-existent physical address";
    case SIGILL:
        return "Illegal opcode";
    case SIGFPE:
        return info->si_code == FPE_INTDIV ? "Integer divide by zero" : "Arithmetic exception";
    case SIGTRAP:
        return "Breakpoint";
    default:
        return "Forbidden syscall";
    }
}

static void describe(const siginfo_t *info)
{
    char headline_buffer[96], cause_buffer[96];
    struct dc_text headline = DC_TEXT(headline_buffer), cause = DC_TEXT(cause_buffer);
    const char *name = sigabbrev_np(info->si_signo);
    dc_text_format(&headline, "Process terminating with default action of signal %d (SIG%s)",
                   info->si_signo, name ? name : "RT");
    struct dc_report report = {0};
    if (is_fault(info)) {
        dc_text_add(&cause, cause_of_fault(info));
        if (info->si_code != SI_KERNEL)
            dc_text_format(&cause, " at address 0x%" PRIXPTR, (uintptr_t)info->si_addr);
        dc_report_add(&report, headline.data, 0);
    }
    dc_report_add(&report, cause.length ? cause.data : headline.data,
                  dc_stack_capture(dc_options.num_callers));
    dc_report_submit(&report, false);
}

void dc_report_fatal_signal(const siginfo_t *info)
{
    /* The signal interrupted a report, so the log and the reporter are in no state for another. */
    if (dc_session_is_entered())
        return;
    if (!dc_options.quiet || is_fault(info) || info->si_signo == SIGABRT)
        describe(info);
    dc_reports_finish(0);
}
