/*
 * libc cancels a thread by unwinding from a handler, and from 2.41 only if the signal found it at
 * libc's own syscall instruction. So the handler is shown the thread where it would be natively.
 */
#include "signals.h"

#include "runtime/patch/patcher.h"

#include <string.h>

void dc_run_cancel_handler(dc_handler *handler, siginfo_t *info, ucontext_t *context,
                           const struct dc_own_stack *interrupted)
{
    dc_register *shown = dc_machine_registers(context);
    dc_register saved[DC_REGISTERS];
    memcpy(saved, shown, sizeof saved);
    const struct dc_caller *caller = interrupted ? interrupted->caller : NULL;
    uintptr_t original = dc_undiverted_address(shown[DC_PC]);
    if (caller)
        dc_machine_show_call(context, caller->registers,
                             caller->was_made ||
                                 (uintptr_t)shown[DC_PC] == (uintptr_t)dc_call_was_made);
    else if (original)
        shown[DC_PC] = (dc_register)original;
    handler(DC_CANCEL_SIGNAL, info, context);
    memcpy(shown, saved, sizeof saved);
    dc_thread.missed_cancel = !caller;
}

/* libc has tested its flag already, so the call might wait for ever. A second signal is harmless.
 */
void dc_repeat_cancel_signal(void)
{
    dc_thread.missed_cancel = false;
    DC_SYSCALL(SYS_tgkill, DC_SYSCALL(SYS_getpid), DC_SYSCALL(SYS_gettid), DC_CANCEL_SIGNAL);
}
