/*
 * The filter outlives exec and the handler does not, so it must never trap a child's code. It
 * traps only where this process has its libraries, at the top of the address space, and gives all
 * descendants the layout that fills the address space from the bottom.
 */
#include "filter.h"

#include "runtime/errors/lifecycle.h"
#include "wrappers/intercept/instructions/filter-rules.h"
#include "wrappers/intercept/intercept.h"

#include <errno.h>
#include <link.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <sys/auxv.h>
#include <sys/personality.h>

#define QUERY_PERSONALITY 0xffffffff
#define LOADER_SIZE ((uintptr_t)1 << 20)
#define MAX_PROGRAM_SITES 128

struct jumps {
    struct dc_bpf *program;
    size_t count;
    size_t indexes[MAX_PROGRAM_SITES + 1];
};

static void trap_code(struct jumps *jumps, uintptr_t start, uintptr_t end)
{
    if (jumps->count < DC_COUNT(jumps->indexes))
        jumps->indexes[jumps->count++] = dc_bpf_jump_if_code(jumps->program, start, end);
}

/* Every executable lands near the same address, so only its syscall instructions are trapped. */
static int trap_executable(struct dl_phdr_info *module, size_t size, void *jumps)
{
    (void)size;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_R | PF_X)) != (PF_R | PF_X))
            continue;
        uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        for (uintptr_t end = start + 4; end <= start + segment->p_filesz; end++)
            if (dc_follows_syscall_instruction((const unsigned char *)end))
                trap_code(jumps, end, end + 1);
    }
    return 1; /* the executable comes first */
}

static void build(struct dc_bpf *program)
{
    struct jumps jumps = {.program = program};
    uintptr_t top = getauxval(AT_BASE) + LOADER_SIZE;
    dc_bpf_allow_code(program, (uintptr_t)dc_exempt_start, (uintptr_t)dc_exempt_end);
    trap_code(&jumps, top - DC_LIBRARY_AREA_SIZE, top);
    dl_iterate_phdr(trap_executable, &jumps);
    dc_bpf_append(program, untrapped_rules, DC_COUNT(untrapped_rules));
    for (size_t i = 0; i < jumps.count; i++)
        dc_bpf_land(program, jumps.indexes[i]);
    dc_bpf_append(program, trapped_rules, DC_COUNT(trapped_rules));
}

bool dc_filter_may_be_inherited(void)
{
    return DC_SYSCALL(SYS_personality, QUERY_PERSONALITY) & ADDR_COMPAT_LAYOUT &&
           DC_SYSCALL(SYS_prctl, PR_GET_SECCOMP) == SECCOMP_MODE_FILTER;
}

const char *dc_filter_obstacle(void)
{
    uint32_t action = SECCOMP_RET_TRAP;
    if (DC_SYSCALL(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) != 0)
        return "there is no way to trap them here (as under qemu-user)";
    if (dc_filter_may_be_inherited())
        return "only the first process of a run can have the seccomp filter";
    if (getauxval(AT_BASE) < (uintptr_t)dc_exempt_start)
        return "the seccomp filter needs the usual address layout (is 'ulimit -s' unlimited?)";
    return NULL;
}

bool dc_filter_install(void)
{
    struct dc_bpf program;
    if (!dc_bpf_open(&program))
        return false;
    build(&program);
    dc_reports_prepare();
    long persona = DC_SYSCALL(SYS_personality, QUERY_PERSONALITY);
    struct sock_fprog filter = {program.length, program.code};
    bool installed = !dc_failed(DC_SYSCALL(SYS_personality, persona | ADDR_COMPAT_LAYOUT)) &&
                     dc_seccomp_set_filter(&filter) == 0;
    if (!installed)
        DC_SYSCALL(SYS_personality, persona);
    dc_bpf_close(&program);
    return installed;
}

long dc_seccomp_set_filter(const struct sock_fprog *filter)
{
    /* no_new_privs disables setuid programs, so do without it where the kernel allows. */
    long result = DC_SYSCALL(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, filter);
    if (result != -EACCES)
        return result;
    DC_SYSCALL(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1);
    return DC_SYSCALL(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, filter);
}

/* Keeps the layout that protects children, and hides it from the program. */
static long perform_personality(const struct dc_syscall *syscall, void *caller)
{
    if (dc_trap_source != DC_TRAP_FILTER && dc_trap_source != DC_TRAP_INHERITED)
        return dc_perform(syscall, caller);
    struct dc_syscall kept = *syscall;
    kept.registers[0] |= ADDR_COMPAT_LAYOUT;
    long result = dc_perform(&kept, caller);
    return dc_failed(result) ? result : result & ~ADDR_COMPAT_LAYOUT;
}

DC_PERFORMS(SYS_personality, perform_personality);
