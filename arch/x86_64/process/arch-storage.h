/* How a thread finds its storage. */
#ifndef DEFCHECK_PROCESS_ARCH_STORAGE_H
#define DEFCHECK_PROCESS_ARCH_STORAGE_H

#include "runtime/base/base.h"

#include <asm/prctl.h>

/* The compiler's way reads through the register, which may point nowhere. */
static inline uintptr_t dc_tls_register(void)
{
    uintptr_t base = 0;
    DC_SYSCALL(SYS_arch_prctl, ARCH_GET_FS, &base);
    return base;
}

static inline bool dc_starts_as_libcs_storage(const uintptr_t *storage)
{
    return *storage == (uintptr_t)storage;
}

#endif
