/* The parts of the backend that only a shadow at fixed addresses needs. */
#include "shadow/fences.h"
#include "wrappers/backend/backend.h"

bool dc_backend_fence(const void *call, uintptr_t address)
{
    return dc_shadow_fence(call, address);
}

void dc_backend_unfence(const void *call)
{
    dc_shadow_unfence(call);
}
