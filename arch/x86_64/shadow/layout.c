/*
 * Flipping bit 46 pairs each address with one in the other half of the address space. Of each
 * pair one is the program's and the other is reserved for states. Which is which is decided here,
 * from where the kernel has put things, so every stack limit and randomisation setting works.
 */
#include "trades.h"

#include "runtime/base/initial-stack.h"
#include "runtime/shadow/layout.h"

#include <elf.h>
#include <errno.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define HALF DC_SHADOW_FLIP
#define GUARD ((uintptr_t)1 << 20) /* more than DC_SHADOW_OFFSET */
#define MAX_HEADROOM ((uintptr_t)1 << 40)
#define MIN_DISTANCE ((uintptr_t)1 << 32)

/* Odd, so that it is recognised after the restart. */
#define RESTART_STACK_LIMIT (((rlim_t)1 << 40) + 0xdefc)

enum {
    ANCHORS = 7,
};

struct region {
    uintptr_t start, end;
};

static struct region program_regions[ANCHORS];
static size_t region_count;
static long failure;

static void sort_within_half(uintptr_t *anchors)
{
    for (size_t i = 1; i < ANCHORS; i++)
        for (size_t j = i; j > 0 && anchors[j] % HALF < anchors[j - 1] % HALF; j--) {
            uintptr_t moved = anchors[j];
            anchors[j] = anchors[j - 1];
            anchors[j - 1] = moved;
        }
}

static bool choose_regions(void)
{
    /* A loader such as proot's puts the program and the dynamic linker far from the rest. */
    uintptr_t anchors[ANCHORS] = {0,
                                  dc_auxiliary_value(AT_PHDR),
                                  dc_auxiliary_value(AT_BASE),
                                  (uintptr_t)DC_SYSCALL(SYS_brk, 0),
                                  (uintptr_t)&failure,
                                  (uintptr_t)__builtin_frame_address(0),
                                  2 * HALF - 1};
    sort_within_half(anchors);
    uintptr_t start = 0;
    for (size_t i = 1; i < ANCHORS; i++) {
        uintptr_t below = anchors[i - 1], above = anchors[i];
        if ((below & HALF) == (above & HALF))
            continue;
        uintptr_t distance = above % HALF - below % HALF;
        if (distance < MIN_DISTANCE)
            return false;
        uintptr_t border = dc_round_down(above % HALF - dc_min(distance / 2, MAX_HEADROOM), GUARD);
        program_regions[region_count++] = (struct region){start, (below & HALF) + border - GUARD};
        start = (above & HALF) + border + GUARD;
    }
    program_regions[region_count++] = (struct region){start, 2 * HALF};
    return true;
}

static uintptr_t next_region_start(uintptr_t from)
{
    uintptr_t next = 2 * HALF;
    for (size_t i = 0; i < region_count; i++)
        if (program_regions[i].start >= from)
            next = dc_min(next, program_regions[i].start);
    return next;
}

/*
 * With no stack limit and no randomisation, the kernel puts the libraries exactly opposite the
 * program. A finite limit during exec moves them; none of the program's code has run yet.
 */
static void restart_with_finite_stack(struct rlimit limit)
{
    static char path[PATH_MAX];
    const long *count = dc_initial_stack();
    if (limit.rlim_cur != RLIM_INFINITY ||
        dc_failed(DC_SYSCALL(SYS_readlink, "/proc/self/exe", path, sizeof path - 1)))
        return;
    limit.rlim_cur = RESTART_STACK_LIMIT;
    if (!dc_failed(DC_SYSCALL(SYS_setrlimit, RLIMIT_STACK, &limit)))
        DC_SYSCALL(SYS_execve, path, count + 1, count + 1 + *count + 1);
}

long dc_map_states(uintptr_t start, size_t size)
{
    long result = DC_SYSCALL(SYS_mmap, start, size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1);
    if (dc_failed(result))
        return result;
    DC_SYSCALL(SYS_madvise, start, size, MADV_DONTDUMP);
    return 0;
}

bool dc_shadow_map(void)
{
    struct rlimit limit = {0};
    DC_SYSCALL(SYS_getrlimit, RLIMIT_STACK, &limit);
    if (limit.rlim_cur == RESTART_STACK_LIMIT)
        DC_SYSCALL(SYS_setrlimit, RLIMIT_STACK, (&(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));
    if (!choose_regions()) {
        restart_with_finite_stack(limit);
        failure = -EEXIST;
    }
    for (size_t i = 0; i < region_count && !failure; i++) {
        uintptr_t start = program_regions[i].end, size = next_region_start(start) - start;
        failure = size ? dc_map_states(start, size) : 0;
    }
    return !failure;
}

const char *dc_shadow_failure(void)
{
    if (failure == -EEXIST)
        return "the program's libraries lie where the shadow memory belongs; set a finite stack "
               "limit (ulimit -s 1000000) or leave address randomisation on";
    return "no room for the shadow memory, which needs 64 TiB of address space; lift the limits "
           "(ulimit -v unlimited, ulimit -d unlimited) and do not set vm.overcommit_memory to 2";
}

size_t dc_shadow_reserved_size(void)
{
    size_t size = dc_size_gained_by_trades();
    for (size_t i = 0; i < region_count; i++)
        size += next_region_start(program_regions[i].end) - program_regions[i].end;
    return size;
}

size_t dc_covered_at_the_start(uintptr_t address, size_t size)
{
    for (size_t i = region_count; i-- > 0;)
        if (address >= program_regions[i].start && address < program_regions[i].end)
            return dc_min(size, program_regions[i].end - address);
    return 0;
}

size_t dc_shadow_covered(uintptr_t address, size_t size)
{
    return DC_UNLIKELY(dc_has_traded) ? dc_covered_after_trades(address, size)
                                      : dc_covered_at_the_start(address, size);
}

bool dc_overlaps_shadow(uintptr_t address, size_t size)
{
    return address < 2 * HALF &&
           dc_shadow_covered(address, size) < dc_min(size, 2 * HALF - address);
}
