/* Calls that change the address space, which the shadow follows and must survive. */
#include "map-calls.h"

#include "runtime/base/text.h"
#include "runtime/errors/errors.h"
#include "runtime/malloc/page-traits.h"
#include "runtime/malloc/patches.h"
#include "runtime/patch/stock.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/excuses.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/locked-pages.h"

#include <errno.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/shm.h>

/* Bit 62. Only on x86_64 does the shadow take addresses that the program could name. */
#define BEYOND_USER_SPACE (LONG_MAX / 2 + 1)

#define PRIVATE_HINTS_FOLLOWED 16

/* shmdt names no size, so each attachment's is kept. Entries are reused and never freed. */
struct attachment {
    struct attachment *next;
    _Atomic uintptr_t address; /* 0 when the entry is free */
    size_t size;
};

static struct attachment *_Atomic attachments;

static bool refuses(const char *call, uintptr_t address, size_t size)
{
    if (!dc_overlaps_shadow(address, size))
        return false;
    char buffer[160];
    struct dc_text text = DC_TEXT(buffer);
    dc_text_format(&text, "%s of %zu bytes at 0x%zx fails: defcheck keeps its shadow memory there",
                   call, size, (size_t)address);
    dc_warn(buffer);
    return true;
}

static bool refuses_new(const char *call, uintptr_t address, size_t size)
{
    dc_shadow_make_way(address, size);
    return refuses(call, address, size);
}

/* To the program, nothing is mapped where the shadow is. The kernel says which error comes first.
 */
static long perform_on_nothing(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall moved = *syscall;
    moved.registers[0] |= BEYOND_USER_SPACE;
    return dc_perform(&moved, caller);
}

static void note_new_contents(uintptr_t address, size_t size)
{
    dc_page_traits_set(address, size, ~(unsigned)DC_PAGE_PATCHED, DC_PAGE_REMAPPED);
    dc_mapping_replaced(address, size);
}

/* States go before the call, unless it is sure to fail: afterwards another thread may own them. */
static long perform_letting_go(const struct dc_syscall *syscall, void *caller, uintptr_t address,
                               size_t size)
{
    if (address % DC_PAGE_SIZE == 0 && size <= UINTPTR_MAX - address)
        note_new_contents(address, size);
    long result = dc_perform(syscall, caller);
    /* A check in another thread may have found the pages readable in between. */
    dc_mapping_protected(address, size);
    return result;
}

/* The loader's files, which it marks with MAP_DENYWRITE, cannot shrink under a correct program. */
static bool may_shrink(long mmap_flags)
{
    return !(mmap_flags & (MAP_ANONYMOUS | MAP_DENYWRITE));
}

/*
 * Processes that share pointers, as Open MPI's do, must get the address that they hint at. V8 makes
 * thousands of random hints, and to follow them all would leave no room for a large mapping.
 */
static void make_way_for_hint(uintptr_t address, size_t size, long flags)
{
    static atomic_size_t private_hints;
    if (address && dc_overlaps_shadow(address, size) &&
        (flags & MAP_SHARED || private_hints++ < PRIVATE_HINTS_FOLLOWED))
        dc_shadow_make_way(address, size);
}

static long perform_mmap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (!(r[3] & (MAP_FIXED | MAP_FIXED_NOREPLACE)))
        make_way_for_hint(r[0], r[1], r[3]);
    if (r[3] & (MAP_FIXED | MAP_FIXED_NOREPLACE) && refuses_new("mmap", r[0], r[1])) {
        long error = perform_on_nothing(syscall, caller);
        return error == -ENOMEM && r[3] & MAP_FIXED_NOREPLACE ? -EEXIST : error;
    }
    long result = dc_perform(syscall, caller);
    if (dc_failed(result))
        return result;
    size_t size = dc_whole_pages(r[1]);
    if (!dc_lock_new_pages(result, size) && !(r[3] & MAP_FIXED)) {
        DC_SYSCALL(SYS_munmap, result, size);
        return -EAGAIN;
    }
    note_new_contents(result, size);
    if (may_shrink(r[3]))
        dc_mapping_turned_fickle(result, size);
    /* What a file, a device or another process holds is data, whatever its value. */
    if (may_shrink(r[3]) || r[3] & MAP_SHARED)
        dc_excuse(result, size);
    return result;
}

static long perform_munmap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (refuses("munmap", r[0], r[1]))
        return perform_on_nothing(syscall, caller);
    return perform_letting_go(syscall, caller, r[0], dc_whole_pages(r[1]));
}

/* The witnesses stay behind, so what may move counts as defined. */
static long perform_mremap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    struct dc_syscall moved = *syscall;
    if (r[3] & MREMAP_FIXED && refuses_new("mremap", r[4], r[2]))
        moved.registers[4] |= BEYOND_USER_SPACE;
    if (refuses("mremap", r[0], r[1]))
        return perform_on_nothing(&moved, caller);
    if (moved.registers[4] != r[4])
        return dc_perform(&moved, caller);
    size_t old_size = dc_whole_pages(r[1]), size = dc_whole_pages(r[2]);
    bool may_move =
        r[3] & (MREMAP_FIXED | MREMAP_DONTUNMAP) || (r[3] & MREMAP_MAYMOVE && size > old_size);
    size_t kept = may_move ? 0 : dc_min(old_size, size);
    bool is_fickle = dc_mapping_is_fickle(r[0]);
    bool is_excused = old_size && dc_excused_size(r[0], old_size) == old_size;
    if (may_move && r[0] % DC_PAGE_SIZE == 0)
        dc_patch_as_one(r[0], old_size);
    long result = perform_letting_go(syscall, caller, r[0] + kept, old_size - kept);
    if (!dc_failed(result))
        note_new_contents(result + kept, size - kept);
    if (is_excused)
        dc_excuse(dc_failed(result) ? r[0] : result, dc_failed(result) ? old_size : size);
    if (is_fickle)
        dc_mapping_turned_fickle(dc_failed(result) ? r[0] : result,
                                 dc_failed(result) ? dc_shadow_covered(r[0], old_size) : size);
    return result;
}

static long perform_mprotect(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (refuses("mprotect", r[0], r[1]))
        return perform_on_nothing(syscall, caller);
    long result = dc_perform(syscall, caller);
    /* A call that meets a hole has changed the pages before it. */
    if (result != 0 && result != -ENOMEM)
        return result;
    if (result == 0 && r[2] & PROT_WRITE)
        dc_withdraw_patches(r[0], dc_whole_pages(r[1]));
    unsigned mask = DC_PAGE_PROTECTION, traits = (r[2] ^ (PROT_READ | PROT_WRITE)) & mask;
    if (syscall->number == SYS_pkey_mprotect && (int)r[3] >= 0) {
        mask |= DC_PAGE_KEY;
        traits |= (unsigned)r[3] << DC_PAGE_KEY_SHIFT & DC_PAGE_KEY;
    }
    dc_page_traits_set(r[0], dc_whole_pages(r[1]), mask, traits);
    dc_mapping_protected(r[0], dc_whole_pages(r[1]));
    return result;
}

long dc_perform_on_pages(const struct dc_syscall *syscall, void *caller)
{
    return dc_overlaps_shadow(syscall->registers[0], 1) ? perform_on_nothing(syscall, caller)
                                                        : dc_perform(syscall, caller);
}

static long perform_brk(const struct dc_syscall *syscall, void *caller)
{
    /* The kernel refuses a break below its first one. */
    static uintptr_t first_seen;
    uintptr_t old_break = DC_SYSCALL(SYS_brk, 0), wanted = syscall->registers[0];
    first_seen = first_seen ? first_seen : old_break;
    uintptr_t before = dc_whole_pages((long)old_break), kept = dc_whole_pages((long)wanted);
    if (wanted >= first_seen && wanted < old_break)
        dc_mapping_replaced(kept, before - kept);
    long result = dc_perform(syscall, caller);
    uintptr_t after = dc_whole_pages(result);
    if (after < before)
        dc_mapping_protected(after, before - after);
    if (after <= before)
        return result;
    if (!dc_lock_new_pages(before, after - before))
        return DC_SYSCALL(SYS_brk, old_break);
    dc_mapping_replaced(before, after - before);
    return result;
}

static void note_attachment(uintptr_t address, size_t size)
{
    for (struct attachment *entry = attachments; entry; entry = entry->next) {
        uintptr_t unused = 0;
        if (atomic_compare_exchange_strong(&entry->address, &unused, address)) {
            entry->size = size;
            return;
        }
    }
    struct attachment *entry = dc_allocate_forever(sizeof *entry);
    if (!entry)
        return;
    *entry = (struct attachment){attachments, address, size};
    while (!atomic_compare_exchange_weak(&attachments, &entry->next, entry))
        continue;
}

static size_t segment_size(long id)
{
    struct shmid_ds segment;
    return DC_SYSCALL(SYS_shmctl, id, IPC_STAT | DC_IPC_LAYOUT, &segment) == 0
               ? dc_whole_pages((long)segment.shm_segsz)
               : 0;
}

static long perform_shmat(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    size_t size = segment_size(r[0]);
    if (r[1] && refuses_new("shmat", r[1], size)) {
        struct dc_syscall moved = *syscall;
        moved.registers[1] |= BEYOND_USER_SPACE;
        long error = dc_perform(&moved, caller);
        return error == -ENOMEM ? -EINVAL : error;
    }
    long result = dc_perform(syscall, caller);
    if (!dc_failed(result)) {
        note_attachment(result, size);
        note_new_contents(result, size);
        dc_excuse(result, size);
        dc_lock_new_pages(result, size);
    }
    return result;
}

static long perform_shmdt(const struct dc_syscall *syscall, void *caller)
{
    uintptr_t address = syscall->registers[0];
    struct attachment *entry = attachments;
    while (entry && entry->address != address)
        entry = entry->next;
    if (!entry || !address)
        return dc_perform(syscall, caller);
    size_t size = entry->size;
    entry->address = 0;
    return perform_letting_go(syscall, caller, address, size);
}

DC_PERFORMS(SYS_brk, perform_brk);
DC_PERFORMS(SYS_mincore, dc_perform_on_pages);
DC_PERFORMS(SYS_msync, dc_perform_on_pages);
DC_PERFORMS(DC_SYS_MMAP, perform_mmap);
DC_PERFORMS(SYS_mprotect, perform_mprotect);
DC_PERFORMS(SYS_pkey_mprotect, perform_mprotect);
DC_PERFORMS(SYS_mremap, perform_mremap);
DC_PERFORMS(SYS_munmap, perform_munmap);
DC_PERFORMS(SYS_shmat, perform_shmat);
DC_PERFORMS(SYS_shmdt, perform_shmdt);
