#include "stand-in.h"

#include "intercept.h"

#include "wrappers/engine/wrap.h"

#include <errno.h>

long dc_as_libc_failure(long result, unsigned style)
{
    if (style & DC_RETURNS_ERROR)
        return -result;
    errno = (int)-result;
    return -1;
}

bool dc_kernel_lacks_call(long result, unsigned style)
{
    return style & DC_RETURNS_ERROR ? result == ENOSYS : result == -1 && errno == ENOSYS;
}

struct libc_call {
    const struct dc_syscall *call;
    int64_t (*function)(long, long, long, long, long, long);
    unsigned style;
    int64_t result;
    bool was_made;
};

/* Both ABIs pass a function's arguments in the same order and pairs as a syscall's. */
static long call_libc(const struct dc_syscall *call, void *context)
{
    struct libc_call *libc = context;
    const long *r = call->registers;
    dc_thread.is_checked_above = true;
    libc->result = libc->function(r[0], r[1], r[2], r[3], r[4], r[5]);
    dc_thread.is_checked_above = false;
    libc->was_made = true;
    int result = (int)libc->result;
    if (libc->style & DC_RETURNS_ERROR)
        return -result;
    return result == -1 ? -errno : result;
}

static long wrap_libc(void *libc, struct dc_own_stack *stack)
{
    (void)stack;
    return dc_wrap_syscall(((const struct libc_call *)libc)->call, call_libc, libc);
}

int64_t dc_stand_in_around(const struct dc_syscall *call, struct dc_entry *entry, unsigned style)
{
    struct libc_call libc = {.call = call, .function = dc_next_definition(entry), .style = style};
    const long *r = call->registers;
    if (dc_is_foreign_thread())
        return libc.function(r[0], r[1], r[2], r[3], r[4], r[5]);
    long result = dc_on_own_stack(wrap_libc, &libc);
    return libc.was_made ? libc.result : dc_as_libc_result(result, style);
}
