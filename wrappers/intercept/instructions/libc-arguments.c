/*
 * Most of libc's functions that are named after a syscall pass their arguments on in order. So
 * what checked code has just given one of them unset is unset in the syscall too.
 */
#include "libc-arguments.h"

#include "runtime/base/text.h"
#include "runtime/instrumented/arguments.h"
#include "runtime/modules/libc.h"
#include "wrappers/engine/wrap.h"

#include <sys/ptrace.h>

#define PTRACE_DATA 3

static bool is_libcs(uintptr_t function, const char *name)
{
    for (const dc_symbol *symbol = NULL; (symbol = dc_next_symbol(dc_libc.module, name, symbol));)
        if (dc_libc.module->l_addr + symbol->st_value == function)
            return true;
    return false;
}

static bool is_named_after(uintptr_t function, const struct dc_syscall *syscall)
{
    const char *name = dc_syscall_name(syscall);
    char buffer[64];
    struct dc_text with_long_time = DC_TEXT(buffer);
    if (!name)
        return false;
    dc_text_format(&with_long_time, "__%s64", name);
    return is_libcs(function, name) || is_libcs(function, with_long_time.data);
}

static bool has_other_order(const struct dc_syscall *syscall)
{
    return syscall->number == SYS_clone || syscall->number == SYS_reboot;
}

/* libc puts a pointer of its own in place of the data. */
static bool is_peek(const struct dc_syscall *syscall)
{
    return syscall->number == SYS_ptrace && syscall->registers[0] >= PTRACE_PEEKTEXT &&
           syscall->registers[0] <= PTRACE_PEEKUSER;
}

void dc_add_shadows_of_libc_call(struct dc_syscall *syscall)
{
    struct dc_argument_shadows shadows;
    uintptr_t callee = dc_peek_at_argument_shadows(&shadows);
    if (!callee || has_other_order(syscall) || !is_named_after(callee, syscall))
        return;
    for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
        syscall->undefined_bits[i] = shadows.undefined_bits[i];
    if (is_peek(syscall))
        syscall->undefined_bits[PTRACE_DATA] = 0;
    syscall->origin = shadows.origin;
}
