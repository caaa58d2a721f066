/* For the C functions that a shipped library spec names with `before` and `after`. */
#ifndef DEFCHECK_LIBRARIES_HOOKS_H
#define DEFCHECK_LIBRARIES_HOOKS_H

#include "frame.h"

/* A hook runs after its spec's wrapper, on a stack of defcheck's own. It may change errno. */
#define DC_HOOK(name)    \
    defcheck_phase name; \
    void name(struct defcheck_call *call)

/* For dc_wrap_slot: an entry with `through`. */
#define DC_FUNCTION(name) defcheck_function_##name
#define DC_DECLARE_FUNCTION(name) defcheck_describer DC_FUNCTION(name)

static inline struct dc_function_frame *dc_frame_of(struct defcheck_call *call)
{
    return (struct dc_function_frame *)((char *)call - offsetof(struct dc_function_frame, call));
}

/* By its position in the prototype. It must be a number or a pointer. */
static inline int64_t dc_parameter(struct defcheck_call *call, size_t position)
{
    const struct defcheck_parameter *parameter =
        &dc_frame_of(call)->binding->function.parameters[position];
    uint64_t value = parameter->size > sizeof(long)
                         ? (uint64_t)defcheck_register_pair(call, parameter->index)
                         : call->arguments[parameter->index];
    unsigned unused_bits = 64 - 8 * parameter->size;
    value <<= unused_bits;
    return parameter->is_signed ? (int64_t)value >> unused_bits : (int64_t)(value >> unused_bits);
}

static inline void *dc_pointer_parameter(struct defcheck_call *call, size_t position)
{
    return (void *)(uintptr_t)dc_parameter(call, position);
}

/* DC_HOOK_STATE_WORDS words, which start as zeros and last from `before` to `after`. */
static inline uintptr_t *dc_hook_state(struct defcheck_call *call)
{
    return dc_frame_of(call)->hook_state;
}

/* Each use of these two reports once in a call, as FUNCTION(parameter).field. */
static inline __attribute__((always_inline)) void dc_hook_reads(struct defcheck_call *call,
                                                                const char *parameter,
                                                                const char *field,
                                                                uintptr_t address, int64_t size)
{
    struct defcheck_place place;
    if (call->host->enter(call, &place, NULL, parameter, address, size))
        call->host->reads(call, &place, field, 0, DEFCHECK_ALL);
}

static inline __attribute__((always_inline)) void
dc_hook_will_write(struct defcheck_call *call, const char *parameter, const char *field,
                   uintptr_t address, int64_t size)
{
    struct defcheck_place place;
    if (call->host->enter(call, &place, NULL, parameter, address, size))
        call->host->will_write(call, &place, field, 0, DEFCHECK_ALL);
}

/* The function that a pointer leads to in the end. */
static inline void *dc_unwrapped(void *pointer)
{
    struct dc_binding *binding = dc_binding_at((uintptr_t)pointer);
    return binding ? (void *)dc_target_of(binding) : pointer;
}

#endif
