/*
 * RDMA registration caches overwrite libc's mapping functions, to hear of pages that go away.
 * A hook may allocate, free and take its own locks. So the callers hold no lock, and only a call
 * that could natively give pages up may lead here: malloc does not.
 */
#ifndef DEFCHECK_MALLOC_CACHE_HOOKS_H
#define DEFCHECK_MALLOC_CACHE_HOOKS_H

#include "runtime/base/base.h"

bool dc_hooks_exist(void);

/* False if munmap alone is hooked. Pages can then be given up only by unmapping them. */
bool dc_hooks_hear_of_discards(void);

/* Announces that the pages are about to be replaced. Their contents may be gone afterwards. */
void dc_hooks_tell(uintptr_t start, size_t size);

void dc_hooks_unmap(uintptr_t start, size_t size);

/* Where the pages start that this thread is telling a hook about, or 0. */
extern __thread uintptr_t dc_pages_at_hook;

#endif
