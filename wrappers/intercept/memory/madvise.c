/* madvise. Heap blocks take it as anonymous memory does, whatever backs them. */
#include "map-calls.h"

#include "runtime/malloc/cache-hooks.h"
#include "runtime/malloc/page-traits.h"
#include "runtime/malloc/patches.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/locked-pages.h"

#include <errno.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/uio.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25
#endif

struct request {
    uintptr_t start;
    size_t size;
    int advice;
};

static bool drops_contents(int advice)
{
    return advice == MADV_DONTNEED || advice == MADV_DONTNEED_LOCKED ||
           advice == DC_MADV_GUARD_INSTALL;
}

static bool is_refused_for_locks(struct request request)
{
    return request.advice != MADV_DONTNEED_LOCKED &&
           dc_has_locked_pages(request.start, request.size);
}

/* False if nothing of the range is lazily filled, or if the kernel is sure to refuse it. */
static bool prepare(struct request request)
{
    bool may_drop = drops_contents(request.advice) || request.advice == MADV_FREE;
    bool needs_copy = request.advice == MADV_WIPEONFORK || request.advice == MADV_COLLAPSE;
    if (!(may_drop || needs_copy) || request.start % DC_PAGE_SIZE ||
        request.size > UINTPTR_MAX - request.start ||
        !dc_has_unpatched_pages(request.start, request.size) ||
        DC_SYSCALL(SYS_madvise, request.start, 0, request.advice) != 0 ||
        (may_drop && is_refused_for_locks(request)))
        return false;
    (may_drop ? dc_patch_with_zeros : dc_patch_with_copy)(request.start, request.size);
    return true;
}

static void note_traits(struct request request)
{
    static const struct {
        int advice;
        unsigned trait;
        bool is_set;
    } effects[] = {
        {MADV_DONTFORK, DC_PAGE_DONTFORK, true},      {MADV_DOFORK, DC_PAGE_DONTFORK, false},
        {MADV_DONTDUMP, DC_PAGE_DONTDUMP, true},      {MADV_DODUMP, DC_PAGE_DONTDUMP, false},
        {MADV_WIPEONFORK, DC_PAGE_WIPEONFORK, true},  {MADV_KEEPONFORK, DC_PAGE_WIPEONFORK, false},
        {MADV_HUGEPAGE, DC_PAGE_HUGE, true},          {MADV_NOHUGEPAGE, DC_PAGE_HUGE, false},
        {DC_MADV_GUARD_INSTALL, DC_PAGE_GUARD, true}, {DC_MADV_GUARD_REMOVE, DC_PAGE_GUARD, false},
    };
    for (size_t i = 0; i < DC_COUNT(effects); i++)
        if (effects[i].advice == request.advice)
            dc_page_traits_set(request.start, request.size, effects[i].trait,
                               effects[i].is_set ? effects[i].trait : 0);
}

static void finish(struct request request)
{
    note_traits(request);
    /* Pages may be dropped for this long after their block was freed. */
    if (request.advice == MADV_FREE)
        dc_pages_unwatch(request.start, request.size);
    else if (drops_contents(request.advice))
        dc_pages_unwatch_unless_in_block(request.start, request.size);
    if (drops_contents(request.advice))
        dc_zero_unpatched(request.start, request.size);
    if (drops_contents(request.advice) || request.advice == MADV_REMOVE)
        dc_mapping_zeroed(request.start, request.size);
    if (request.advice == DC_MADV_GUARD_INSTALL)
        dc_mapping_protected(request.start, request.size);
    if (request.advice == MADV_DONTFORK)
        dc_mapping_turned_fickle(request.start, request.size);
}

static long perform_madvise(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    struct request request = {r[0], dc_whole_pages(r[1]), (int)r[2]};
    if (request.start == dc_pages_at_hook)
        return dc_perform(syscall, caller);
    bool was_lazy = prepare(request);
    long result = dc_perform_on_pages(syscall, caller);
    /* What could not be patched may keep its contents. */
    if (was_lazy && request.advice == MADV_FREE && result == -EINVAL)
        result = 0;
    if (result == -EACCES && request.advice == MADV_REMOVE &&
        dc_has_unpatched_pages(request.start, request.size))
        return -EINVAL;
    if (result == 0)
        finish(request);
    return result;
}

/* Advice for the process itself is all that the kernel lets change contents or traits. */
static bool is_for_own_process(const long *r)
{
    return DC_SYSCALL(SYS_process_madvise, r[0], NULL, 0, MADV_DONTNEED, r[4]) == 0;
}

static bool read_request(const long *r, size_t index, struct request *request)
{
    struct iovec range;
    if (index >= dc_min(r[2], IOV_MAX) ||
        !dc_read_safely(&range, r[1] + index * sizeof range, sizeof range))
        return false;
    *request =
        (struct request){(uintptr_t)range.iov_base, dc_whole_pages((long)range.iov_len), (int)r[3]};
    return true;
}

static long perform_process_madvise(const struct dc_syscall *syscall, void *caller)
{
    const long *r = syscall->registers;
    if (!is_for_own_process(r))
        return dc_perform(syscall, caller);
    struct request request;
    for (size_t i = 0; read_request(r, i, &request); i++)
        prepare(request);
    long result = dc_perform(syscall, caller);
    size_t left = dc_failed(result) ? 0 : (size_t)result;
    for (size_t i = 0; left && read_request(r, i, &request); i++) {
        finish(request);
        left -= dc_min(left, request.size);
    }
    return result;
}

DC_PERFORMS(SYS_madvise, perform_madvise);
DC_PERFORMS(SYS_process_madvise, perform_process_madvise);
