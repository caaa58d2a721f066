/* Asks the kernel whether memory can be read, so that a wild address causes no fault. */
#ifndef DEFCHECK_BASE_PROBE_H
#define DEFCHECK_BASE_PROBE_H

#include "signal-mask.h"

#include <errno.h>

static inline bool dc_probe_page(uintptr_t page)
{
    /* The kernel reads the set before it finds fault with the first argument. */
    return page && DC_SYSCALL(SYS_rt_sigprocmask, -1, page, NULL, DC_MASK_SIZE) != -EFAULT;
}

/* The range must be shorter than a page. */
static inline bool dc_probe(uintptr_t address, size_t size)
{
    uintptr_t first = dc_round_down(address, DC_PAGE_SIZE);
    uintptr_t last = dc_round_down(address + size - 1, DC_PAGE_SIZE);
    return dc_probe_page(first) && (last == first || dc_probe_page(last));
}

#endif
