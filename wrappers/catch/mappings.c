/* Calls that change the address space, which the shadow follows and must survive. */
#include "catch.h"

#include "internal/options.h"
#include "internal/report.h"

#include <errno.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/shm.h>

/* Bit 62. Only on x86_64 does the shadow take addresses that the program could name. */
#define BEYOND_USER_SPACE (LONG_MAX / 2 + 1)

/* shmdt names no size, so each attachment's is kept. Entries are reused and never freed. */
struct attachment {
    struct attachment *next;
    _Atomic uintptr_t address; /* 0 when the entry is free */
    size_t size;
};

static struct attachment *_Atomic attachments;

static size_t whole_pages(long size)
{
    return dc_round_up(size, DC_PAGE_SIZE);
}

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

static long perform_mmap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (r[3] & (MAP_FIXED | MAP_FIXED_NOREPLACE) && refuses("mmap", r[0], r[1]))
        return r[3] & MAP_FIXED_NOREPLACE ? -EEXIST : -ENOMEM;
    long result = dc_perform(syscall, caller);
    if (!dc_failed(result))
        dc_mapping_replaced(result, whole_pages(r[1]));
    return result;
}

static long perform_munmap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (refuses("munmap", r[0], r[1]))
        return -EINVAL;
    long result = dc_perform(syscall, caller);
    if (result == 0)
        dc_mapping_replaced(r[0], whole_pages(r[1]));
    return result;
}

static long perform_mremap(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (refuses("mremap", r[0], r[1]))
        return -EFAULT;
    if (r[3] & MREMAP_FIXED && refuses("mremap", r[4], r[2]))
        return -ENOMEM;
    long result = dc_perform(syscall, caller);
    if (!dc_failed(result))
        dc_mapping_moved(r[0], whole_pages(r[1]), result, whole_pages(r[2]));
    return result;
}

/* To the program, nothing is mapped where the shadow is. The kernel says which error comes first.
 */
static long perform_on_nothing(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall moved = *syscall;
    moved.registers[0] |= BEYOND_USER_SPACE;
    return dc_perform(&moved, caller);
}

static long perform_mprotect(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (refuses("mprotect", r[0], r[1]))
        return perform_on_nothing(syscall, caller);
    long result = dc_perform(syscall, caller);
    /* A call that meets a hole has changed the pages before it. */
    if (result == 0 || result == -ENOMEM)
        dc_mapping_protected(r[0], whole_pages(r[1]));
    return result;
}

static long perform_on_pages(const struct dc_syscall *syscall, void *caller)
{
    return dc_overlaps_shadow(syscall->registers[0], 1) ? perform_on_nothing(syscall, caller)
                                                        : dc_perform(syscall, caller);
}

static long perform_madvise(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    int advice = (int)r[2];
    if (advice == MADV_DONTNEED || advice == MADV_FREE)
        dc_heap_discard_pages(r[0], whole_pages(r[1]));
    long result = perform_on_pages(syscall, caller);
    if (result == 0 &&
        (advice == MADV_DONTNEED || advice == MADV_DONTNEED_LOCKED || advice == MADV_REMOVE))
        dc_mapping_replaced(r[0], whole_pages(r[1]));
    return result;
}

static long perform_brk(const struct dc_syscall *syscall, void *caller)
{
    uintptr_t before = whole_pages(DC_SYSCALL(SYS_brk, 0));
    long result = dc_perform(syscall, caller);
    uintptr_t after = whole_pages(result);
    if (before != after)
        dc_mapping_replaced(dc_min(before, after), dc_max(before, after) - dc_min(before, after));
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
#ifdef __x86_64__
    const int command = IPC_STAT;
#else
    const int command = IPC_STAT | 0x100; /* IPC_64: the layout that libc's struct has */
#endif
    struct shmid_ds segment;
    return DC_SYSCALL(SYS_shmctl, id, command, &segment) == 0 ? whole_pages((long)segment.shm_segsz)
                                                              : 0;
}

static long perform_shmat(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    size_t size = segment_size(r[0]);
    if (r[1] && refuses("shmat", r[1], size))
        return -EINVAL;
    long result = dc_perform(syscall, caller);
    if (!dc_failed(result)) {
        note_attachment(result, size);
        dc_mapping_replaced(result, size);
    }
    return result;
}

static long perform_shmdt(const struct dc_syscall *syscall, void *caller)
{
    uintptr_t address = syscall->registers[0];
    struct attachment *entry = attachments;
    while (entry && entry->address != address)
        entry = entry->next;
    long result = dc_perform(syscall, caller);
    if (result == 0 && entry) {
        dc_mapping_replaced(address, entry->size);
        entry->address = 0;
    }
    return result;
}

/*
 * The shadow is larger than any memory and any limit on locking, and the runtime must be able to
 * discard its pages. So the call gets the kernel's verdict on its flags and rights, and no effect.
 */
static long perform_mlockall(const struct dc_syscall *syscall, void *caller)
{
    int flags = (int)syscall->registers[0];
    if (!(flags & (MCL_CURRENT | MCL_FUTURE)) || flags & ~(MCL_CURRENT | MCL_FUTURE | MCL_ONFAULT))
        return dc_perform(syscall, caller);
    static atomic_bool told;
    long result = DC_SYSCALL(SYS_mlock, 0, 0);
    if (result == 0 && !atomic_exchange(&told, true))
        dc_notice("mlockall locks nothing under defcheck, as it would lock the shadow memory too");
    return result;
}

DC_PERFORMS(SYS_brk, perform_brk);
DC_PERFORMS(SYS_madvise, perform_madvise);
DC_PERFORMS(SYS_mincore, perform_on_pages);
DC_PERFORMS(SYS_mlock, perform_on_pages);
DC_PERFORMS(SYS_mlock2, perform_on_pages);
DC_PERFORMS(SYS_msync, perform_on_pages);
DC_PERFORMS(SYS_munlock, perform_on_pages);
DC_PERFORMS(SYS_mlockall, perform_mlockall);
DC_PERFORMS(DC_SYS_MMAP, perform_mmap);
DC_PERFORMS(SYS_mprotect, perform_mprotect);
DC_PERFORMS(SYS_pkey_mprotect, perform_mprotect);
DC_PERFORMS(SYS_mremap, perform_mremap);
DC_PERFORMS(SYS_munmap, perform_munmap);
DC_PERFORMS(SYS_shmat, perform_shmat);
DC_PERFORMS(SYS_shmdt, perform_shmdt);
