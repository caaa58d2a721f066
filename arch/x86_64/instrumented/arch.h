/* The calling conventions of checked code. */
#ifndef DEFCHECK_INSTRUMENTED_ARCH_H
#define DEFCHECK_INSTRUMENTED_ARCH_H

#include "runtime/base/base.h"
#include "runtime/shadow/checked-abi.h"

/* The exported name is a thunk that saves registers. */
#define DC_COLD(name) dc_cold_##name
#define DC_COLD_HOOK(type, name) type DC_COLD(name)

static inline uintptr_t dc_variadic_address(const void *list, uint16_t position)
{
    const struct {
        uint32_t offsets[2];
        uintptr_t stack, saved_registers;
    } *fields = list;
    return position < DC_POSITION_ON_STACK ? fields->saved_registers + position
                                           : fields->stack + position - DC_POSITION_ON_STACK;
}

#endif
