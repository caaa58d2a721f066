/* What libdrm's drmHandleEvent will read, as far as that is known before the events arrive. */
#include "hooks.h"

#include "runtime/modules/code-kinds.h"
#include "runtime/shadow/addressable.h"

#include <stddef.h>

#define FIRST_VERSION_WITH_SECOND_HANDLER 3

/* The start of a drmEventContext, as xf86drm.h has it. */
struct event_context {
    int version;
    uintptr_t vblank_handler, page_flip_handler, page_flip_handler2;
};

/* A program that sets page_flip_handler awaits flips, and libdrm tries page_flip_handler2 first. */
DC_HOOK(dc_before_drm_handle_event)
{
    uintptr_t address = (uintptr_t)dc_pointer_parameter(call, 1);
    struct event_context context;
    size_t second = offsetof(struct event_context, page_flip_handler2);
    if (dc_read_safely(&context, address, second) &&
        context.version >= FIRST_VERSION_WITH_SECOND_HANDLER &&
        dc_is_in_a_module(context.page_flip_handler))
        dc_hook_reads(call, "evctx", "page_flip_handler2", address + second,
                      sizeof context.page_flip_handler2);
}
