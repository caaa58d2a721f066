#include "policy.h"

#include "cache-hooks.h"

#include <limits.h>
#include <malloc.h>
#include <stdlib.h>

#define FULL_ALLOWANCE ((size_t)16 << 20)
#define MOST_KEPT_FOR_REGROWTH ((size_t)32 << 20)

/* libc's figures. From this size on, its free unmaps a block. */
#define DEFAULT_MMAP_THRESHOLD ((size_t)128 << 10)
#define MAX_FAST_SIZE (20 * sizeof(size_t))

static atomic_size_t allowance = FULL_ALLOWANCE;
static atomic_size_t regrown_bytes;
static size_t trim_threshold = (size_t)8 << 20, mmap_threshold;
static bool maps_no_block;

bool dc_allowance_draw(size_t size)
{
    size_t left = allowance;
    while (left >= size && !atomic_compare_exchange_weak(&allowance, &left, left - size))
        continue;
    return left >= size;
}

void dc_allowance_refill(size_t size)
{
    size_t left = allowance;
    while (!atomic_compare_exchange_weak(&allowance, &left, dc_min(left + size, FULL_ALLOWANCE)))
        continue;
}

static bool never_trims(void)
{
    return trim_threshold >= INT_MAX;
}

/* A hook, or its library, may free a small block under the lock that the hook takes. */
bool dc_may_give_pages_up(size_t freed_size)
{
    size_t mapped_from = dc_max(mmap_threshold, DEFAULT_MMAP_THRESHOLD);
    if (never_trims() && (maps_no_block || freed_size < mapped_from))
        return false;
    return !dc_pages_at_hook && (freed_size >= DEFAULT_MMAP_THRESHOLD || !dc_hooks_exist());
}

size_t dc_dirty_limit(size_t bytes_in_use)
{
    return never_trims() ? SIZE_MAX : trim_threshold + regrown_bytes + bytes_in_use / 2;
}

void dc_note_regrowth(size_t size)
{
    regrown_bytes = dc_min(regrown_bytes + size, MOST_KEPT_FOR_REGROWTH);
}

/* The other parameters tune what this heap lacks. libc accepts even those that it does not know. */
int dc_policy_set(int parameter, int value)
{
    if (parameter == M_TRIM_THRESHOLD)
        trim_threshold = (size_t)value;
    else if (parameter == M_MMAP_THRESHOLD)
        mmap_threshold = (size_t)value;
    else if (parameter == M_MMAP_MAX)
        maps_no_block = value <= 0;
    return parameter != M_MXFAST || (size_t)value <= MAX_FAST_SIZE;
}

static void set_from_environment(int parameter, const char *name)
{
    const char *text = secure_getenv(name);
    if (text)
        dc_policy_set(parameter, (int)dc_min(strtoul(text, NULL, 0), INT_MAX));
}

void dc_policy_start(void)
{
    set_from_environment(M_TRIM_THRESHOLD, "MALLOC_TRIM_THRESHOLD_");
    set_from_environment(M_MMAP_THRESHOLD, "MALLOC_MMAP_THRESHOLD_");
    set_from_environment(M_MMAP_MAX, "MALLOC_MMAP_MAX_");
}
