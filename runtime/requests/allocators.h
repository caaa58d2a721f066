/* The requests by which a program's own allocator declares its blocks and pools. */
#ifndef DEFCHECK_REQUESTS_ALLOCATORS_H
#define DEFCHECK_REQUESTS_ALLOCATORS_H

#include "runtime/base/base.h"

/* `kind` is one of the MALLOCLIKE and POOL requests. */
uintptr_t dc_serve_allocator_request(uintptr_t kind, const uintptr_t *arguments, bool is_checked);

#endif
