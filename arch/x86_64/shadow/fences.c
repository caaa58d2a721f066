/*
 * A wild pointer may lead into the shadow, where the kernel would read or write for the program.
 * Those pages are made inaccessible for the length of the call, so that the kernel itself decides
 * whether it needs them, and which error comes first.
 */
#include "fences.h"

#include "runtime/shadow/layout.h"

#include <sys/mman.h>

#define MAX_FENCES 8
#define FENCE_SIZE ((size_t)2 * DC_PAGE_SIZE)

/* States are not page-aligned with the bytes that they describe. */
#define DESCRIBED_SIZE (FENCE_SIZE + DC_PAGE_SIZE)

/* One call at a time has fences. */
static const void *_Atomic holder;
static uintptr_t fences[MAX_FENCES];
static size_t fence_count;

static uintptr_t described_by(uintptr_t fence)
{
    return dc_round_down(fence - DC_SHADOW_OFFSET, DC_PAGE_SIZE) ^ DC_SHADOW_FLIP;
}

static void take_down(uintptr_t fence)
{
    DC_SYSCALL(SYS_mprotect, fence, FENCE_SIZE, PROT_READ | PROT_WRITE);
    DC_SYSCALL(SYS_munmap, described_by(fence), DESCRIBED_SIZE);
}

/* Reserving what the states describe proves that nobody uses them, and keeps it so. */
static bool put_up(uintptr_t fence)
{
    if (dc_shadow_covered(fence + FENCE_SIZE - 1, 1) ||
        dc_failed(DC_SYSCALL(SYS_mmap, described_by(fence), DESCRIBED_SIZE, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1)))
        return false;
    if (!dc_failed(DC_SYSCALL(SYS_mprotect, fence, FENCE_SIZE, PROT_NONE)))
        return true;
    take_down(fence);
    return false;
}

bool dc_shadow_fence(const void *call, uintptr_t address)
{
    if (!dc_overlaps_shadow(address, 1))
        return true;
    const void *found = NULL;
    if (!atomic_compare_exchange_strong(&holder, &found, call) && found != call)
        return false;
    for (size_t i = 0; i < fence_count; i++)
        if (address - fences[i] < FENCE_SIZE)
            return true;
    uintptr_t fence = dc_round_down(address, DC_PAGE_SIZE);
    if (fence_count == MAX_FENCES || !put_up(fence))
        return false;
    fences[fence_count++] = fence;
    return true;
}

void dc_shadow_unfence(const void *call)
{
    if (holder != call)
        return;
    while (fence_count)
        take_down(fences[--fence_count]);
    holder = NULL;
}
