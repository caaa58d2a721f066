#include "stack-room.h"

#include "runtime/process/memory-owner.h"
#include "runtime/process/proc.h"
#include "runtime/shadow/locked-pages.h"
#include "wrappers/intercept/exec/exec.h"

#include <sys/resource.h>

#define GROWTH 8

/* How much of a 32-bit address space the enlarged stacks of threads may take. */
#define SMALL_SPACE_BUDGET ((uint64_t)512 << 20)

static atomic_bool is_started;
static _Atomic uint64_t programs_limit, raised_limit;

static uint64_t enlarged(uint64_t size)
{
    return size > RLIM64_INFINITY / GROWTH ? size : size * GROWTH;
}

static struct rlimit64 real_limit(void)
{
    struct rlimit64 limit = {0};
    DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_STACK, NULL, &limit);
    return limit;
}

static bool replace_soft_limit(uint64_t from, uint64_t to)
{
    if (from == to)
        return false;
    struct rlimit64 limit = real_limit();
    return limit.rlim_cur == from && DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_STACK,
                                                (&(struct rlimit64){to, limit.rlim_max})) == 0;
}

void dc_stack_limit_raise(void)
{
    if (!is_started || !dc_owns_memory())
        return;
    struct rlimit64 limit = real_limit();
    uint64_t wanted = enlarged(limit.rlim_cur);
    programs_limit = limit.rlim_cur;
    raised_limit = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    dc_stack_limit_restore();
}

bool dc_stack_limit_lower(void)
{
    return replace_soft_limit(raised_limit, programs_limit);
}

void dc_stack_limit_restore(void)
{
    replace_soft_limit(programs_limit, raised_limit);
}

uint64_t dc_programs_stack_limit(uint64_t soft)
{
    return soft == raised_limit ? programs_limit : soft;
}

void dc_stack_room_start(void)
{
    if (!atomic_exchange(&is_started, true))
        dc_stack_limit_raise();
}

static void count_thread(long id, void *count)
{
    (void)id;
    ++*(uint64_t *)count;
}

static bool fits_small_space(uint64_t size)
{
    uint64_t threads = 0;
    return dc_for_each_number_in("/proc/self/task", count_thread, &threads) == 0 &&
           threads * size <= SMALL_SPACE_BUDGET;
}

static bool is_memory_limited(void)
{
    const struct dc_memory_limit *limits = dc_confinement()->limits;
    for (size_t i = 0; i < DC_MEMORY_LIMITS; i++)
        if (limits[i].is_set && limits[i].soft != RLIM64_INFINITY)
            return true;
    return dc_future_locks();
}

size_t dc_thread_stack_size(size_t size)
{
    if (!is_started || is_memory_limited() ||
        (sizeof size < sizeof(uint64_t) && !fits_small_space(enlarged(size))))
        return size;
    return (size_t)enlarged(size);
}
