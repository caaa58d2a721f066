/*
 * Connects the host of the generated wrappers to Memcheck. The host runs with Memcheck's reports
 * off, so that a check is only a question until it is made again to report.
 */
#include "wrappers/engine/host.h"

#include <sys/uio.h>
#include <valgrind/memcheck.h>

bool dc_backend_satisfies(uintptr_t address, size_t size, enum dc_need need)
{
    return need == DC_NEED_DEFINED ? !VALGRIND_CHECK_MEM_IS_DEFINED(address, size)
                                   : !VALGRIND_CHECK_MEM_IS_ADDRESSABLE(address, size);
}

/* A client request's error cannot carry a name, so a line after it does. */
void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need)
{
    bool is_addressable = dc_backend_satisfies(address, size, DC_NEED_ADDRESSABLE);
    unsigned errors = VALGRIND_COUNT_ERRORS;
    VALGRIND_ENABLE_ERROR_REPORTING;
    dc_backend_satisfies(address, size, need);
    VALGRIND_DISABLE_ERROR_REPORTING;
    if (VALGRIND_COUNT_ERRORS != errors && dc_is_first_time(blame->param, ""))
        VALGRIND_PRINTF("That is: Syscall param %s points to %s byte(s)%s%s\n", blame->param,
                        is_addressable ? "uninitialised" : "unaddressable",
                        blame->detail ? "; " : "", blame->detail ? blame->detail : "");
}

void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size)
{
    dc_backend_report_range(blame, (uintptr_t)&syscall->registers[index], size, DC_NEED_DEFINED);
}

void dc_backend_warn(const char *text)
{
    VALGRIND_PRINTF_BACKTRACE("Warning: %s\n", text);
}

void dc_backend_mark(uintptr_t address, size_t size)
{
    (void)VALGRIND_MAKE_MEM_DEFINED_IF_ADDRESSABLE(address, size);
}

bool dc_backend_read(void *to, uintptr_t from, size_t size)
{
    struct iovec local = {to, size};
    struct iovec remote = {(void *)from, size};
    return DC_SYSCALL(SYS_process_vm_readv, DC_SYSCALL(SYS_getpid), &local, 1, &remote, 1, 0) ==
           (long)size;
}

/* Only io_uring needs this, and its calls are left to Memcheck. */
void dc_backend_before_judging(void (*catch_up)(void))
{
    (void)catch_up;
}

/* Memcheck has no account of kernel objects. */
void dc_backend_note(const struct dc_resource_note *note)
{
    (void)note;
}
