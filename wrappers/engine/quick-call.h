/* Runs a call between its quick wrappers. It is inline because each return after a syscall is slow.
 */
#ifndef DEFCHECK_ENGINE_QUICK_CALL_H
#define DEFCHECK_ENGINE_QUICK_CALL_H

#include "host.h"
#include "rings.h"
#include "routes.h"

#include "runtime/shadow/by-value.h"

static inline bool dc_may_have_unset_arguments(const struct dc_syscall *syscall)
{
#pragma GCC unroll 6
    for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
        if (DC_UNLIKELY(dc_low_half_is_like_pattern((unsigned long)syscall->registers[i])))
            return true;
    const unsigned long *bits = syscall->undefined_bits;
    return bits[0] | bits[1] | bits[2] | bits[3] | bits[4] | bits[5];
}

static inline void dc_run_quick_phase(struct dc_call *call, defcheck_phase *phase)
{
    if (!phase)
        return;
    /* The program's structs are mostly in the same page of the stack. */
    call->readable_page = dc_round_down((uintptr_t)call->syscall, DC_PAGE_SIZE);
    call->visits = 0;
    call->kept.cursor = 0;
    phase(&call->shared);
}

/*
 * The call's route if its quick pre wrapper found it in order; otherwise NULL. Where closes inside
 * libc are seen, a descriptor is taken to be what it was: the full check asks before any report.
 */
static inline __attribute__((always_inline)) const struct dc_route *
dc_check_quickly(struct dc_call *call, const struct dc_syscall *syscall, bool sees_closes)
{
    bool is_request = syscall->number == SYS_ioctl;
    const struct dc_route *route = dc_known_route(syscall, is_request, sees_closes);
    if (DC_UNLIKELY(!route || !route->is_quick || dc_hooks.perform || dc_call_meter ||
                    dc_may_have_unset_arguments(syscall)))
        return NULL;
    dc_begin_call(call, syscall);
    call->wrapper = route->wrapper;
    if (is_request) {
        call->shared.label.text = route->wrapper.name;
        call->wrapper.name = "ioctl";
        call->must_verify_fd = !sees_closes;
    }
    dc_run_quick_phase(call, route->quick_pre);
    if (DC_LIKELY(!call->needs_full_check))
        return route;
    if (call->kept.spilled)
        dc_release_kept(&call->kept);
    return NULL;
}

static inline __attribute__((always_inline)) void
dc_finish_quickly(struct dc_call *call, const struct dc_route *route, long result)
{
    if (DC_UNLIKELY(dc_failed(result) || dc_ring_count || call->kept.spilled)) {
        dc_finish_call(call, result);
        return;
    }
    call->shared.result = result;
    call->shared.wrote = true;
    dc_run_quick_phase(call, route->quick_post);
    if (DC_UNLIKELY(call->met_unhandled))
        dc_mark_reach(call);
}

#endif
