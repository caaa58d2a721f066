/* The stand-in for syscall(). */
#include "runtime/shadow/addressable.h"
#include "wrappers/intercept/stand-in.h"

#include <linux/sched.h>

/* The variadic arguments travel as these do, on both ABIs. */
typedef long syscall_function(long number, long a, long b, long c, long d, long e, long f);
DC_EXPORT syscall_function syscall;

/* Such a call returns twice on one stack or on another, so it cannot return through our frames. */
static bool moves_stack(long number, long flags, long stack)
{
    struct clone_args arguments;
    if (number == SYS_clone3)
        return dc_read_safely(&arguments, flags, CLONE_ARGS_SIZE_VER0) &&
               (arguments.flags & CLONE_VM || arguments.stack);
    return number == SYS_vfork || (number == SYS_clone && (flags & CLONE_VM || stack));
}

long syscall(long number, long a, long b, long c, long d, long e, long f)
{
    DC_ENTRY(syscall);
    struct dc_syscall call = {.number = number, .registers = {a, b, c, d, e, f}};
    dc_take_register_shadows(&call, (const void *)syscall, 1);
    if (DC_UNLIKELY(dc_other_definition(&entry) || moves_stack(number, a, b)))
        return ((syscall_function *)dc_next_definition(&entry))(number, a, b, c, d, e, f);
    return dc_keep_frame(dc_stand_in_call(&call, DC_SETS_ERRNO));
}
