/* The verbs objects that a hook is given. */
#ifndef DEFCHECK_VERBS_PARAMETERS_H
#define DEFCHECK_VERBS_PARAMETERS_H

#include "runtime/shadow/addressable.h"
#include "wrappers/libraries/hooks.h"

/* NULL if it cannot be read. The library, not the hook, should be the one to crash on that. */
static inline void *dc_object_parameter(struct defcheck_call *call, unsigned index, size_t size)
{
    void *object = dc_pointer_parameter(call, index);
    return dc_is_readable((uintptr_t)object, size) ? object : NULL;
}

#define DC_OBJECT(type, call, index) ((type *)dc_object_parameter(call, index, sizeof(type)))

static inline void *dc_object_result(const struct defcheck_call *call)
{
    return (void *)(uintptr_t)call->function_result;
}

/* Where the call returns to. */
static inline uintptr_t dc_hook_caller(struct defcheck_call *call)
{
    return dc_frame_of(call)->stack[-1];
}

#endif
