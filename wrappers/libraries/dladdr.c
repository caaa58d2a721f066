/* The loader finds a wrapped function neither by its thunk nor by its changed symbol. */
#include "bindings.h"

#include "runtime/modules/definitions.h"

#include <dlfcn.h>

static const struct dc_binding *binding_of_code(uintptr_t address)
{
    for (size_t i = 0; i < dc_binding_count; i++) {
        const struct dc_binding *binding = &dc_bindings[i];
        if (binding->target && binding->symbol && !binding->resolver &&
            address - dc_code_address(binding->target) < binding->symbol->st_size)
            return binding;
    }
    return NULL;
}

DC_EXPORT int dladdr1(const void *address, Dl_info *info, void **extra, int flags)
{
    DC_ENTRY(dladdr1);
    __typeof__(dladdr1) *next = dc_next_definition(&entry);
    const struct dc_binding *of_thunk = dc_binding_at((uintptr_t)address);
    uintptr_t code = of_thunk ? of_thunk->target : (uintptr_t)address;
    if (!next((const void *)code, info, extra, flags))
        return 0;
    const struct dc_binding *binding = of_thunk ? of_thunk : binding_of_code(code);
    if (binding && binding->symbol) {
        info->dli_sname = binding->function.symbol;
        info->dli_saddr = (void *)(of_thunk ? (uintptr_t)address : binding->target);
        if (flags == RTLD_DL_SYMENT)
            *extra = (void *)binding->symbol;
    }
    return 1;
}

DC_EXPORT int dladdr(const void *address, Dl_info *info)
{
    return dladdr1(address, info, NULL, 0);
}
