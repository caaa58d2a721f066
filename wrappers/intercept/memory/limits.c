/*
 * RLIMIT_AS and RLIMIT_DATA count defcheck's memory too. So the kernel gets the program's soft
 * limit plus that much, and the hard limit is kept here until an unchecked program inherits it.
 */
#include "stack-room.h"

#include "runtime/errors/lifecycle.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/layout.h"
#include "wrappers/intercept/exec/exec.h"
#include "wrappers/intercept/start.h"

#include <errno.h>
#include <limits.h>
#include <linux/capability.h>
#include <string.h>
#include <sys/resource.h>

/* For what the heap takes beyond libc's: its quarantine, and size classes that are part full. */
#define HEAP_ALLOWANCE ((uint64_t)8 << 20)

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));

static const int resources[DC_MEMORY_LIMITS] = {
    [DC_ADDRESS_LIMIT] = RLIMIT_AS, [DC_DATA_LIMIT] = RLIMIT_DATA};

static struct rlimit64 real_limit(size_t which)
{
    struct rlimit64 limit = {RLIM64_INFINITY, RLIM64_INFINITY};
    DC_SYSCALL(SYS_prlimit64, 0, resources[which], NULL, &limit);
    return limit;
}

static long set_real_limit(size_t which, uint64_t soft, uint64_t hard)
{
    struct rlimit64 limit = {soft < hard ? soft : hard, hard};
    return DC_SYSCALL(SYS_prlimit64, 0, resources[which], &limit);
}

void dc_memory_limits_lift(void)
{
    for (size_t i = 0; i < DC_MEMORY_LIMITS; i++) {
        struct dc_memory_limit *limit = &dc_inherited.confinement.limits[i];
        struct rlimit64 real = real_limit(i);
        if (real.rlim_cur == real.rlim_max)
            continue;
        if (!limit->is_set)
            *limit = (struct dc_memory_limit){real.rlim_cur, real.rlim_max, true};
        set_real_limit(i, real.rlim_max, real.rlim_max);
    }
}

static void apply(const struct dc_memory_limit *limits)
{
    /* Another thread may have set a limit that is more recent, before this one sets its own. */
    for (size_t pages = SIZE_MAX; pages != dc_own_pages_size;) {
        pages = dc_own_pages_size;
        uint64_t ours =
            (uint64_t)pages + dc_shadow_reserved_size() + (_end - __ehdr_start) + HEAP_ALLOWANCE;
        for (size_t i = 0; i < DC_MEMORY_LIMITS; i++) {
            uint64_t soft;
            if (__builtin_add_overflow(limits[i].soft, ours, &soft))
                soft = RLIM64_INFINITY;
            if (limits[i].is_set)
                set_real_limit(i, soft, real_limit(i).rlim_max);
        }
    }
}

void dc_memory_limits_apply(void)
{
    const struct dc_memory_limit *limits = dc_confinement()->limits;
    if (!limits[DC_ADDRESS_LIMIT].is_set && !limits[DC_DATA_LIMIT].is_set)
        return;
    dc_on_own_pages_change = dc_memory_limits_apply;
    apply(limits);
}

void dc_memory_limits_make_real(bool with_hard)
{
    const struct dc_memory_limit *limits = dc_confinement()->limits;
    for (size_t i = 0; i < DC_MEMORY_LIMITS; i++)
        if (limits[i].is_set)
            set_real_limit(i, limits[i].soft, with_hard ? limits[i].hard : real_limit(i).rlim_max);
}

static bool may_raise_hard_limits(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct halves[2] = {0};
    DC_SYSCALL(SYS_capget, &header, halves);
    return halves[0].effective & CAP_TO_MASK(CAP_SYS_RESOURCE);
}

static long change(size_t which, struct rlimit64 now, struct rlimit64 wanted)
{
    if (wanted.rlim_cur > wanted.rlim_max)
        return -EINVAL;
    if (wanted.rlim_max > now.rlim_max && !may_raise_hard_limits())
        return -EPERM;
    struct rlimit64 real = real_limit(which);
    long result =
        wanted.rlim_max > real.rlim_max ? set_real_limit(which, real.rlim_cur, wanted.rlim_max) : 0;
    if (result != 0)
        return result;
    dc_confinement()->limits[which] =
        (struct dc_memory_limit){wanted.rlim_cur, wanted.rlim_max, true};
    dc_memory_limits_apply();
    return 0;
}

/* Only prlimit has 64 bits on every ABI. */
static bool read_limit(struct rlimit64 *limit, uintptr_t address, bool is_wide)
{
    unsigned long narrow[2];
    if (is_wide)
        return dc_read_safely(limit, address, sizeof *limit);
    if (!dc_read_safely(narrow, address, sizeof narrow))
        return false;
    limit->rlim_cur = narrow[0] == ULONG_MAX ? RLIM64_INFINITY : narrow[0];
    limit->rlim_max = narrow[1] == ULONG_MAX ? RLIM64_INFINITY : narrow[1];
    return true;
}

static void write_limit(uintptr_t address, struct rlimit64 limit, bool is_wide)
{
    unsigned long narrow[] = {limit.rlim_cur < ULONG_MAX ? limit.rlim_cur : ULONG_MAX,
                              limit.rlim_max < ULONG_MAX ? limit.rlim_max : ULONG_MAX};
    memcpy((void *)address, is_wide ? (void *)&limit : narrow,
           is_wide ? sizeof limit : sizeof narrow);
}

static long perform_memory_limit(const struct dc_syscall *syscall, void *caller, size_t which)
{
    const long *r = syscall->registers;
    bool is_wide = syscall->number == SYS_prlimit64, is_set = syscall->number == SYS_setrlimit;
    uintptr_t new_address = is_wide ? r[2] : is_set ? r[1] : 0;
    uintptr_t old_address = is_wide ? r[3] : is_set ? 0 : r[1];
    struct rlimit64 now = real_limit(which), wanted = now;
    if ((new_address || is_set) && !read_limit(&wanted, new_address, is_wide))
        return dc_perform(syscall, caller);

    /* The program's filter judges the call, and the kernel its pointer, but nothing changes. */
    struct dc_syscall idle = *syscall;
    unsigned long narrow[2];
    write_limit((uintptr_t)narrow, now, false);
    if (new_address)
        idle.registers[is_wide ? 2 : 1] = is_wide ? (long)&now : (long)narrow;
    long result = dc_perform(&idle, caller);
    if (result != 0 && result != -EFAULT)
        return result;

    const struct dc_memory_limit *limit = &dc_confinement()->limits[which];
    if (limit->is_set)
        now = (struct rlimit64){limit->soft, limit->hard};
    if (old_address && result == 0)
        write_limit(old_address, now, is_wide);
    /* The kernel stores the old limit last, so a bad pointer for it stops nothing. */
    long refusal = new_address ? change(which, now, wanted) : 0;
    return refusal ? refusal : result;
}

static long perform_stack_limit(const struct dc_syscall *syscall, void *caller, bool sets)
{
    bool is_wide = syscall->number == SYS_prlimit64;
    uintptr_t old_address = is_wide ? syscall->registers[3] : sets ? 0 : syscall->registers[1];
    long result = dc_perform(syscall, caller);
    struct rlimit64 old;
    if (result == 0 && old_address && read_limit(&old, old_address, is_wide)) {
        old.rlim_cur = dc_programs_stack_limit(old.rlim_cur);
        write_limit(old_address, old, is_wide);
    }
    if (result == 0 && sets)
        dc_stack_limit_raise();
    return result;
}

static long perform_limit(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    bool is_wide = syscall->number == SYS_prlimit64;
    int process = is_wide ? (int)r[0] : 0, resource = (int)r[is_wide ? 1 : 0];
    if (process && process != DC_SYSCALL(SYS_getpid) && process != DC_SYSCALL(SYS_gettid))
        return dc_perform(syscall, caller);
    bool sets = is_wide ? r[2] : syscall->number == SYS_setrlimit;
    bool hinders_reporter = resource == RLIMIT_NPROC || resource == RLIMIT_NOFILE ||
                            resource == RLIMIT_AS || resource == RLIMIT_DATA;
    if (sets && hinders_reporter)
        dc_reports_prepare();
    if (resource == RLIMIT_STACK)
        return perform_stack_limit(syscall, caller, sets);
    for (size_t i = 0; i < DC_MEMORY_LIMITS; i++)
        if (resource == resources[i])
            return perform_memory_limit(syscall, caller, i);
    return dc_perform(syscall, caller);
}

DC_PERFORMS(SYS_prlimit64, perform_limit);
DC_PERFORMS(SYS_setrlimit, perform_limit);
DC_PERFORMS(DC_SYS_GETRLIMIT, perform_limit);
