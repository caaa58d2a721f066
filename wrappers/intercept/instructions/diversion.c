/* The syscall instructions of libc and the loader, which jump to defcheck and raise no signal. */
#include "libc-arguments.h"
#include "stock-modules.h"

#include "runtime/base/text.h"
#include "runtime/modules/libc.h"
#include "runtime/options/options.h"
#include "runtime/patch/patcher.h"
#include "runtime/shadow/epochs.h"
#include "wrappers/intercept/machine.h"
#include "wrappers/intercept/signals/signals.h"

#include <dlfcn.h>
#include <sys/single_threaded.h>

bool dc_libc_is_diverted;
static bool executable_has_syscalls;

long dc_catch_diverted(void *registers, struct dc_own_stack *stack)
{
    struct dc_syscall syscall = dc_machine_syscall(registers);
    struct dc_caller caller = {.stack = stack, .registers = registers};
    stack->caller = &caller;
    atomic_signal_fence(memory_order_seq_cst);
    if (DC_UNLIKELY(dc_thread.missed_cancel))
        dc_repeat_cancel_signal();
    if (DC_UNLIKELY(__defcheck_attention.arguments_pending))
        dc_add_shadows_of_libc_call(&syscall);
    long result = dc_options.trap_syscalls == DC_NO ? dc_perform_unchecked(&syscall, &caller)
                                                    : dc_catch_instruction(&syscall, &caller);
    if (DC_UNLIKELY(dc_is_loaders_instruction(((const dc_register *)registers)[DC_PC])))
        dc_follow_loader(&syscall, result);
    stack->caller = NULL;
    return result;
}

static const char *divert(void)
{
    const char *obstacle = dc_divert_syscalls(dc_libc.module, dc_diverted_entry);
    dc_libc_is_diverted = !obstacle;
    struct dl_find_object loader;
    if (!obstacle && _dl_find_object((void *)_r_debug.r_ldbase, &loader) == 0)
        obstacle = dc_divert_syscalls(loader.dlfo_link_map, dc_diverted_entry);
    return obstacle;
}

const char *dc_diversion_start(bool looks_at_executable)
{
    static char buffer[512];
    struct dc_text obstacle = DC_TEXT(buffer);
    if (!__libc_single_threaded)
        return "threads had started before defcheck was loaded";
    const struct link_map *last_of_program = _r_debug.r_map;
    while (last_of_program->l_next)
        last_of_program = last_of_program->l_next;
    if (!dc_patcher_open(last_of_program)) {
        dc_text_add(&obstacle, dlerror());
        return buffer;
    }
    /* The calls from here to the end of the patching are not the program's. */
    dc_thread.is_checked_above = true;
    const char *refusal = divert();
    executable_has_syscalls =
        looks_at_executable && dc_has_syscalls(_r_debug.r_map, "/proc/self/exe");
    if (!refusal)
        dc_stock_modules_start(last_of_program);
    dc_thread.is_checked_above = false;
    if (refusal)
        dc_text_format(&obstacle, "it cannot be patched, as %s", refusal);
    return refusal ? buffer : NULL;
}

bool dc_executable_has_syscalls(void)
{
    return executable_has_syscalls;
}
