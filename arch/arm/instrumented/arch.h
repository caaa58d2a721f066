/* The calling conventions of checked code. */
#ifndef DEFCHECK_INSTRUMENTED_ARCH_H
#define DEFCHECK_INSTRUMENTED_ARCH_H

#include "runtime/base/base.h"
#include "runtime/shadow/checked-abi.h"

#define DC_COLD(name) __defcheck_##name
#define DC_COLD_HOOK(type, name) DC_EXPORT type DC_COLD(name)

static inline uintptr_t dc_variadic_address(const void *list, uint16_t position)
{
    return *(const uintptr_t *)list + position - DC_POSITION_ON_STACK;
}

#endif
