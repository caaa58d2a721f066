/*
 * mlock and its family. The shadow is larger than any memory and any limit on locking, so mlockall
 * is done mapping by mapping.
 */
#include "mappings.h"

#include "../../runtime/heap/page-traits.h"
#include "../../runtime/shadow/address-space.h"
#include "../../runtime/shadow/layout.h"
#include "../../runtime/shadow/locked-pages.h"

#include <errno.h>
#include <sys/mman.h>

/* No mapping lies below the first, and the kernel lends none past the second unasked. */
#define LOWEST_ADDRESS ((uintptr_t)64 << 10)
#define HIGHEST_ADDRESS (sizeof(void *) == 8 ? (UINTPTR_MAX >> 17) + 1 - DC_PAGE_SIZE : 0xffff0000)

struct locking {
    struct dc_address_space space;
    bool makes_resident;
    long failure;
};

static bool is_mapped(uintptr_t start, size_t size)
{
    return DC_SYSCALL(SYS_msync, start, size, MS_ASYNC) == 0;
}

/* A range may be the kernel's own, or another thread may have unmapped it. */
static void lock_range(uintptr_t start, uintptr_t end, void *context)
{
    struct locking *locking = context;
    long result = locking->failure ? 0 : dc_lock_pages(start, end - start, locking->makes_resident);
    if (result != 0 && is_mapped(start, end - start))
        locking->failure = result;
}

static void lock_mapping(const struct dc_mapping *mapping, void *context)
{
    struct locking *locking = context;
    dc_for_each_programs_part(&locking->space, mapping->start, mapping->end, lock_range, locking);
}

static bool may_hold_mappings(uintptr_t start, size_t size)
{
    long result = DC_SYSCALL(DC_SYS_MMAP, start, size, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1);
    if (!dc_failed(result))
        DC_SYSCALL(SYS_munmap, result, size);
    return result == -EEXIST || (result == -ENOMEM && sizeof size < 8 && size > DC_SPAN_UNIT);
}

/* Without /proc, as after chroot: takes the largest piece that is all mapped or all free. */
static void lock_by_probing(struct locking *locking)
{
    size_t size = DC_PAGE_SIZE;
    for (uintptr_t start = LOWEST_ADDRESS; start < HIGHEST_ADDRESS;) {
        size = dc_min(size, HIGHEST_ADDRESS - start);
        size_t covered = dc_shadow_covered(start, size);
        bool is_one_sort = covered == size || (!covered && !dc_shadow_covered(start + size - 1, 1));
        bool is_taken = is_one_sort && is_mapped(start, size);
        if (size > DC_PAGE_SIZE && !is_taken && (!is_one_sort || may_hold_mappings(start, size))) {
            size = dc_round_up(size / 2, DC_PAGE_SIZE);
            continue;
        }
        if (is_taken && covered)
            lock_mapping(&(struct dc_mapping){.start = start, .end = start + size}, locking);
        start += size;
        size = dc_max(size, 2 * size);
    }
}

static long lock_present_memory(bool makes_resident)
{
    struct locking locking = {.makes_resident = makes_resident};
    if (dc_address_space_read(&locking.space))
        dc_for_each_mapping(&locking.space, lock_mapping, &locking);
    else
        lock_by_probing(&locking);
    dc_address_space_release(&locking.space);
    dc_for_each_span_in_use(lock_range, &locking);
    return locking.failure;
}

static long perform_mlockall(const struct dc_syscall *syscall, void *caller)
{
    int flags = (int)syscall->registers[0];
    if (!(flags & (MCL_CURRENT | MCL_FUTURE)) || flags & ~(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT))
        return dc_perform(syscall, caller);
    /* The limit has its say before anything is made resident. */
    long result = DC_SYSCALL(SYS_mlock, 0, 0);
    if (result == 0 && flags & MCL_CURRENT) {
        result = lock_present_memory(false);
        if (result != 0)
            DC_SYSCALL(SYS_munlockall);
        else if (!(flags & MCL_ONFAULT))
            lock_present_memory(true);
    }
    return result == 0 ? dc_future_locks_set(flags) : result;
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
