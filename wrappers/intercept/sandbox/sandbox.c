/* Calls by which the program confines itself. They must not confine the checks. */
#include "runtime/errors/lifecycle.h"
#include "runtime/process/memory-owner.h"
#include "runtime/process/ptracer.h"
#include "runtime/shadow/addressable.h"
#include "wrappers/intercept/exec/exec.h"
#include "wrappers/intercept/instructions/filter-rules.h"
#include "wrappers/intercept/instructions/filter.h"

#include <errno.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>

extern const char dc_kernel_call_end[] __attribute__((visibility("hidden")));

static bool open_with_exemption(struct dc_bpf *program)
{
    if (!dc_bpf_open(program))
        return false;
    dc_reports_prepare();
    dc_bpf_allow_code(program, (uintptr_t)dc_kernel_call, (uintptr_t)dc_kernel_call_end);
    /* A filter may rely on starting with a clear accumulator. */
    dc_bpf_append(program, &(struct sock_filter)BPF_STMT(BPF_LD | BPF_IMM, 0), 1);
    return true;
}

static bool append_programs_filter(struct dc_bpf *program, uintptr_t address)
{
    struct sock_fprog given;
    if (!dc_read_safely(&given, address, sizeof given) || given.len == 0 ||
        program->length + given.len > BPF_MAXINSNS ||
        !dc_read_safely(program->code + program->length, (uintptr_t)given.filter,
                        given.len * sizeof *given.filter))
        return false;
    program->length += given.len;
    return true;
}

/* Both prctl and seccomp take the filter third. */
static long set_filter(const struct dc_syscall *syscall, void *caller)
{
    struct dc_bpf program;
    if (!open_with_exemption(&program))
        return -ENOMEM;
    struct dc_syscall exempting = *syscall;
    struct sock_fprog filter = {.filter = program.code};
    size_t start = program.length;
    if (append_programs_filter(&program, syscall->registers[2])) {
        filter.len = program.length;
        exempting.registers[2] = (long)&filter;
    }
    long result = dc_perform(&exempting, caller);
    if (!dc_failed(result) && filter.len)
        dc_note_filter(program.code + start, program.length - start);
    dc_bpf_close(&program);
    return result;
}

/* Strict mode has no room for an exemption, so a filter with its rules takes its place. */
static long set_strict_mode(void)
{
    struct dc_bpf program;
    if (!open_with_exemption(&program))
        return -ENOMEM;
    dc_bpf_append(&program, strict_rules, DC_COUNT(strict_rules));
    long result = dc_seccomp_set_filter(&(struct sock_fprog){program.length, program.code});
    dc_bpf_close(&program);
    return result;
}

static long perform_seccomp(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if ((unsigned)r[0] == SECCOMP_SET_MODE_FILTER && r[2])
        return set_filter(syscall, caller);
    if ((unsigned)r[0] == SECCOMP_SET_MODE_STRICT && !(unsigned)r[1] && !r[2])
        return set_strict_mode();
    return dc_perform(syscall, caller);
}

static long perform_prctl(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if ((int)r[0] == PR_SET_SYSCALL_USER_DISPATCH)
        return dc_perform_set_dispatch(syscall, caller);
    if ((int)r[0] == PR_SET_SECCOMP && r[1] == SECCOMP_MODE_FILTER && r[2])
        return set_filter(syscall, caller);
    if ((int)r[0] == PR_SET_SECCOMP && r[1] == SECCOMP_MODE_STRICT)
        return set_strict_mode();
    /* Were a child to start the first reporter, a subreaper would inherit it. */
    if ((int)r[0] == PR_SET_CHILD_SUBREAPER && r[1])
        dc_reports_prepare();
    long result = dc_perform(syscall, caller);
    if (result == 0 && (int)r[0] == PR_CAPBSET_DROP)
        dc_reports_follow_rights();
    if (result == 0 && (int)r[0] == PR_SET_PTRACER && dc_owns_memory())
        dc_programs_ptracer = r[1];
    return result;
}

DC_PERFORMS(SYS_prctl, perform_prctl);
DC_PERFORMS(SYS_seccomp, perform_seccomp);
