/* Runs a call between its pre and post wrappers. */
#include "wrap.h"

#include "host.h"
#include "rings.h"

#include <errno.h>

long (*dc_call_meter)(const struct dc_metered_call *call);
struct dc_hooks dc_hooks;

/* A wrapper shows only the arguments that have such bits. */
static const unsigned long all_in_doubt[] = {[0 ... DEFCHECK_ARGUMENT_WORDS - 1] = 1};

void dc_run_phase(struct dc_call *call, defcheck_phase *phase)
{
    call->visits = 0;
    call->readable_page = 0;
    call->long_bytes = 0;
    call->narrow_fields.place = NULL;
    call->kept.cursor = 0;
    if (phase)
        phase(&call->shared);
}

/* The syscall's own wrapper checks the descriptor and the request; the request's does the rest. */
static enum defcheck_match switch_to_request(struct dc_call *call)
{
    struct defcheck_wrapper syscall = call->wrapper;
    dc_run_phase(call, syscall.pre);
    call->wrapper.pre = NULL;
    enum defcheck_match match = dc_find_ioctl(call);
    if (match >= DEFCHECK_MATCH_ANY)
        call->shared.label.text = call->wrapper.name;
    else
        dc_fence(call, call->syscall->registers[2]);
    call->wrapper.name = syscall.name;
    return match;
}

long dc_make_call(const struct dc_call *call, dc_syscall_performer *perform, void *context)
{
    if (DC_UNLIKELY(dc_call_meter))
        return dc_call_meter(&(struct dc_metered_call){call->wrapper.name, call->shared.label.text,
                                                       call->syscall, perform, context});
    return perform(call->syscall, context);
}

bool dc_has_device_spec(const struct dc_syscall *syscall)
{
    struct dc_call call = {
        .shared = {.host = &dc_host, .arguments = (const unsigned long *)syscall->registers},
        .syscall = syscall};
    return syscall->number == SYS_ioctl ? dc_find_ioctl(&call) >= DEFCHECK_MATCH_ANY
                                        : dc_find_syscall(&call) == DEFCHECK_MATCH_CLASS;
}

const char *dc_syscall_name(const struct dc_syscall *syscall)
{
    struct dc_call call;
    dc_begin_call(&call, syscall);
    return dc_find_syscall(&call) >= DEFCHECK_MATCH_ANY ? call.wrapper.name : NULL;
}

static long refuse_pointer(const struct dc_syscall *syscall, void *context)
{
    (void)syscall;
    (void)context;
    return -EFAULT;
}

void dc_finish_call(struct dc_call *call, long result)
{
    call->shared.result = result;
    call->shared.wrote = !dc_failed(result);
    if (DC_UNLIKELY(call->long_bytes > DC_RATION))
        dc_finish_transfer(call, result);
    dc_run_phase(call, call->wrapper.post);
    if (DC_UNLIKELY(call->met_unhandled) && !dc_failed(result))
        dc_mark_reach(call);
    if (DC_UNLIKELY(call->has_fences))
        dc_backend_unfence(call);
    if (DC_UNLIKELY(dc_ring_count || call->syscall->number == SYS_io_uring_setup) &&
        !dc_failed(result))
        dc_rings_observe(call->syscall, result);
    if (DC_UNLIKELY(call->kept.spilled))
        dc_release_kept(&call->kept);
}

void dc_begin_function(struct dc_call *call, const struct defcheck_wrapper *wrapper,
                       const struct dc_function_arguments *arguments)
{
    static const struct dc_syscall no_syscall = {.number = -1};
    dc_begin_call(call, &no_syscall);
    call->function = arguments;
    call->wrapper = *wrapper;
    call->shared.arguments = arguments->words;
    call->shared.undefined_bits = all_in_doubt;
    dc_run_phase(call, wrapper->pre);
}

void dc_finish_function(struct dc_call *call, int64_t result)
{
    call->shared.function_result = result;
    call->shared.wrote = true;
    dc_run_phase(call, call->wrapper.post);
    if (DC_UNLIKELY(call->kept.spilled))
        dc_release_kept(&call->kept);
}

long dc_make_and_finish_call(struct dc_call *call, bool has_spec, dc_syscall_performer *perform,
                             void *context)
{
    if (DC_UNLIKELY(call->must_refuse))
        perform = refuse_pointer;
    long result = DC_UNLIKELY(dc_hooks.perform) ? dc_hooks.perform(call, has_spec, perform, context)
                                                : dc_make_call(call, perform, context);
    dc_finish_call(call, result);
    return result;
}

long dc_wrap_syscall(const struct dc_syscall *syscall, dc_syscall_performer *perform, void *context)
{
    struct dc_call call;
    dc_begin_call(&call, syscall);
    if (dc_backend_is_unset)
        call.shared.undefined_bits = all_in_doubt;
    enum defcheck_match match = dc_find_syscall(&call);
    if (DC_UNLIKELY(match < DEFCHECK_MATCH_ANY))
        return dc_make_unhandled_syscall(&call, perform, context);
    if (syscall->number == SYS_ioctl)
        match = switch_to_request(&call);
    else if (match == DEFCHECK_MATCH_ANY)
        dc_begin_transfer(&call);
    dc_run_phase(&call, call.wrapper.pre);
    if (DC_UNLIKELY(match < DEFCHECK_MATCH_ANY))
        return dc_make_unhandled_ioctl(&call, match, perform, context);
    return dc_make_and_finish_call(&call, true, perform, context);
}
