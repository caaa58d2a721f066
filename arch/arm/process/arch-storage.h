/* How a thread finds its storage. */
#ifndef DEFCHECK_PROCESS_ARCH_STORAGE_H
#define DEFCHECK_PROCESS_ARCH_STORAGE_H

#include "runtime/base/base.h"

static inline uintptr_t dc_tls_register(void)
{
    return (uintptr_t)__builtin_thread_pointer();
}

/* libc's starts with the address of its table of modules. */
static inline bool dc_starts_as_libcs_storage(const uintptr_t *storage)
{
    return *storage != 0;
}

#endif
