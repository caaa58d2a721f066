/* Under Valgrind, stands in for ioctl, and for read and write on devices that take commands. */
#include "runtime/modules/definitions.h"
#include "wrappers/engine/fd-identity.h"
#include "wrappers/engine/host.h"
#include "wrappers/engine/wrap.h"

#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

/* Each of these takes three words on both ABIs. */
typedef long libc_function(long fd, long second, long third);

static long call_libc(const struct dc_syscall *syscall, void *context)
{
    libc_function *next = context;
    const long *in = syscall->registers;
    long result = next(in[0], in[1], in[2]);
    if (syscall->number == SYS_ioctl)
        result = (int)result;
    return result == -1 ? -errno : result;
}

static long run(libc_function *next, long number, long fd, long second, long third)
{
    if (!RUNNING_ON_VALGRIND)
        return next(fd, second, third);

    struct dc_syscall syscall = {.number = number, .registers = {fd, second, third}};
    (void)VALGRIND_GET_VBITS(syscall.registers, syscall.undefined_bits, sizeof syscall.registers);
    int saved_errno = errno;
    VALGRIND_DISABLE_ERROR_REPORTING;
    dc_refresh_fd((int)fd); /* closes go unseen here */
    bool has_spec = dc_has_device_spec(&syscall);
    long result = has_spec ? dc_wrap_syscall(&syscall, call_libc, next) : 0;
    VALGRIND_ENABLE_ERROR_REPORTING;
    if (!has_spec)
        return next(fd, second, third);
    errno = dc_failed(result) ? (int)-result : saved_errno;
    return dc_failed(result) ? -1 : result;
}

/* Named by their symbols, so that libc's prototypes and redirections stay out of the way. */
#define STAND_IN(symbol, syscall_number)                                                    \
    DC_EXPORT long dc_stand_in_##symbol(long fd, long second, long third) __asm__(#symbol); \
    long dc_stand_in_##symbol(long fd, long second, long third)                             \
    {                                                                                       \
        DC_ENTRY(symbol);                                                                   \
        return run(dc_next_definition(&entry), syscall_number, fd, second, third);          \
    }

STAND_IN(ioctl, SYS_ioctl)
STAND_IN(read, SYS_read)
STAND_IN(write, SYS_write)
#if __TIMESIZE == 32
STAND_IN(__ioctl_time64, SYS_ioctl)
#endif

__attribute__((constructor)) static void load_users_modules(void)
{
    const char *variable = getenv("DEFCHECK_SPECS");
    char *list = variable && RUNNING_ON_VALGRIND ? strdup(variable) : NULL;
    char *rest = NULL;
    for (char *name = list ? strtok_r(list, ":", &rest) : NULL; name;
         name = strtok_r(NULL, ":", &rest)) {
        char *path = realpath(name, NULL);
        const char *refusal = path ? dc_load_module(path) : strerror(errno);
        if (refusal)
            error(EXIT_FAILURE, 0, "DEFCHECK_SPECS: cannot use %s: %s", name, refusal);
        free(path);
    }
    free(list);
}
