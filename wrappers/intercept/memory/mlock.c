/*
 * mlock and its family. The shadow is larger than any memory and any limit on locking, so mlockall
 * is done mapping by mapping.
 */
#include "map-calls.h"

#include "runtime/malloc/page-traits.h"
#include "runtime/shadow/address-space.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/locked-pages.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* No mapping lies below this. */
#define LOWEST_ADDRESS ((uintptr_t)64 << 10)

struct walk {
    struct dc_address_space space;
    dc_range_visitor *visit;
    void *context;
};

static bool is_mapped(uintptr_t start, size_t size)
{
    return DC_SYSCALL(SYS_msync, start, size, MS_ASYNC) == 0;
}

static void walk_listed(const struct walk *walk)
{
    DC_FOR_EACH(struct dc_area, area, &walk->space.areas)
    dc_for_each_programs_part(&walk->space, area->start, area->end, walk->visit, walk->context);
}

static bool may_hold_mappings(uintptr_t start, size_t size)
{
    long result = DC_SYSCALL(DC_SYS_MMAP, start, size, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1);
    if (!dc_failed(result))
        DC_SYSCALL(SYS_munmap, result, size);
    bool may_be_too_large = sizeof size < sizeof(uint64_t) && size > DC_SPAN_UNIT;
    return result == -EEXIST || (result == -ENOMEM && may_be_too_large);
}

/* Without /proc, as after chroot: takes the largest piece that is all mapped or all free. */
static void walk_by_probing(struct walk *walk)
{
    size_t size = DC_PAGE_SIZE;
    for (uintptr_t start = LOWEST_ADDRESS; start < DC_HIGHEST_ADDRESS;) {
        size = dc_min(size, DC_HIGHEST_ADDRESS - start);
        size_t covered = dc_shadow_covered(start, size);
        bool is_one_sort = covered == size || (!covered && !dc_shadow_covered(start + size - 1, 1));
        bool is_taken = is_one_sort && is_mapped(start, size);
        if (size > DC_PAGE_SIZE && !is_taken && (!is_one_sort || may_hold_mappings(start, size))) {
            size = dc_round_up(size / 2, DC_PAGE_SIZE);
            continue;
        }
        if (is_taken && covered)
            dc_for_each_programs_part(&walk->space, start, start + size, walk->visit,
                                      walk->context);
        start += size;
        size = dc_max(size, 2 * size);
    }
}

static void for_all_programs_memory(dc_range_visitor *visit, void *context)
{
    struct walk walk = {.visit = visit, .context = context};
    if (dc_address_space_read(&walk.space))
        walk_listed(&walk);
    else
        walk_by_probing(&walk);
    dc_address_space_release(&walk.space);
    dc_for_each_span_in_use(visit, context);
}

static void add_size(uintptr_t start, uintptr_t end, void *total)
{
    *(size_t *)total += end - start;
}

static void lock_range(uintptr_t start, uintptr_t end, void *flags)
{
    dc_lock_pages(start, end - start, !(*(int *)flags & MCL_ONFAULT));
}

/* A trial mapping shows whether the process has the right to exceed the limit. */
static bool may_lock_everything(void)
{
    size_t total = 0;
    struct rlimit64 limit = {0};
    for_all_programs_memory(add_size, &total);
    DC_SYSCALL(SYS_prlimit64, 0, RLIMIT_MEMLOCK, NULL, &limit);
    if (total <= limit.rlim_cur)
        return true;
    size_t too_much = (size_t)limit.rlim_cur + DC_PAGE_SIZE;
    long trial = DC_SYSCALL(DC_SYS_MMAP, NULL, too_much, PROT_NONE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_LOCKED, -1);
    if (!dc_failed(trial))
        DC_SYSCALL(SYS_munmap, trial, too_much);
    return !dc_failed(trial);
}

static long perform_mlockall(const struct dc_syscall *syscall, void *caller)
{
    int flags = (int)syscall->registers[0];
    if (!(flags & (MCL_CURRENT | MCL_FUTURE)) || flags & ~(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT))
        return dc_perform(syscall, caller);
    long result = DC_SYSCALL(SYS_mlock, 0, 0);
    if (result != 0)
        return result;
    if (flags & MCL_CURRENT && !may_lock_everything())
        return -ENOMEM;
    /* In this order, what other threads map meanwhile is locked too. */
    result = dc_future_locks_set(flags);
    if (result == 0 && flags & MCL_CURRENT)
        for_all_programs_memory(lock_range, &flags);
    return result;
}

static long perform_mlock(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    long result = dc_perform_on_pages(syscall, caller);
    if (result == 0)
        dc_page_traits_set(dc_round_down(r[0], DC_PAGE_SIZE),
                           dc_whole_pages((long)(r[0] % DC_PAGE_SIZE) + r[1]), DC_PAGE_MLOCKED,
                           syscall->number == SYS_munlock ? 0 : DC_PAGE_MLOCKED);
    return result;
}

DC_PERFORMS(SYS_mlock, perform_mlock);
DC_PERFORMS(SYS_mlock2, perform_mlock);
DC_PERFORMS(SYS_munlock, perform_mlock);
DC_PERFORMS(SYS_mlockall, perform_mlockall);
