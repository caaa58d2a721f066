/*
 * The host for a second build of the shipped wrappers, which only asks whether a call is in order.
 * All that takes a place is inlined, so the places and their names vanish. If anything is amiss,
 * the ordinary pre wrapper runs after it and explains.
 */
#ifndef DEFCHECK_ENGINE_QUICK_HOST_H
#define DEFCHECK_ENGINE_QUICK_HOST_H

#define DC_QUICK_BUILD
#define DEFCHECK_HOST(call) (&dc_quick_host)

static const struct defcheck_host dc_quick_host;

#include "built-in.h"
#include "host.h"

#include "runtime/shadow/ranges.h"

#define QUICK static inline __attribute__((always_inline))

QUICK void expect(struct defcheck_call *call, bool is_in_order)
{
    if (DC_UNLIKELY(!is_in_order))
        dc_call_of(call)->needs_full_check = true;
}

/* Ends every walk too, which could otherwise visit a million wild elements. */
QUICK void expect_bytes(struct defcheck_call *call, bool are_in_order)
{
    expect(call, are_in_order);
    if (DC_UNLIKELY(!are_in_order))
        dc_call_of(call)->visits = DC_MAX_VISITS;
}

/* A call whose arguments may be unset never comes here. */
QUICK void argument(struct defcheck_call *call, unsigned index, size_t size, const char *name)
{
}

/* How many of the bytes need a look. */
QUICK size_t unsurveyed(const struct defcheck_place *place, size_t offset, int64_t wanted)
{
    if (__builtin_constant_p(wanted) && wanted < DEFCHECK_ALL && offset + wanted <= place->clean)
        return 0;
    return defcheck_clip(place, offset, wanted);
}

/* Whether a call's buffers are so long that it may have to be rationed. */
QUICK bool exceeds_ration(struct defcheck_call *call, int64_t wanted, size_t size)
{
    if ((__builtin_constant_p(wanted) && wanted < DC_LONG_RANGE) || size < DC_LONG_RANGE)
        return false;
    return size > DC_RATION || (dc_call_of(call)->long_bytes += size) > DC_RATION;
}

QUICK void reads(struct defcheck_call *call, const struct defcheck_place *place, const char *field,
                 size_t offset, int64_t wanted)
{
    size_t size = unsurveyed(place, offset, wanted);
    expect_bytes(call, !size || (!exceeds_ration(call, wanted, size) &&
                                 (dc_is_field(wanted) ? dc_field_is_set : dc_bytes_are_set)(
                                     place->address + offset, size, dc_site_of(dc_call_of(call)))));
}

QUICK void will_write(struct defcheck_call *call, const struct defcheck_place *place,
                      const char *field, size_t offset, int64_t wanted)
{
    size_t size = unsurveyed(place, offset, wanted);
    expect_bytes(call, !size || (!exceeds_ration(call, wanted, size) &&
                                 dc_is_addressable(place->address + offset, size)));
}

QUICK void reads_string(struct defcheck_call *call, const struct defcheck_place *place)
{
    reads(call, place, NULL, 0, (int64_t)dc_string_size(place->address, place->size));
}

QUICK bool is_clean(struct defcheck_call *call, const struct defcheck_place *place, size_t offset,
                    int64_t wanted)
{
    size_t size = unsurveyed(place, offset, wanted);
    return !size || dc_is_surely_defined(place->address + offset, size);
}

/* It would define bytes that the ordinary wrapper has yet to see. */
QUICK void lends(struct defcheck_call *call, const struct defcheck_place *place, const char *field,
                 size_t offset, int64_t wanted)
{
    expect(call, false);
}

QUICK bool enter(struct defcheck_call *call, struct defcheck_place *place,
                 const struct defcheck_place *parent, const char *name, uintptr_t address,
                 int64_t size)
{
    expect(call, size >= 0 && address != UINTPTR_MAX);
    *place = (struct defcheck_place){.address = address, .size = 0 - address};
    if (size <= 0 || !address)
        return false;
    defcheck_limit(place, size);
    return true;
}

QUICK bool visit(struct defcheck_call *call, struct defcheck_place *element, size_t least)
{
    expect(call, !element->size || element->size >= least);
    return element->size && element->size >= least &&
           dc_walk_goes_on(dc_call_of(call), element->index);
}

QUICK bool visit_link(struct defcheck_call *call, struct defcheck_place *element)
{
    return element->address && element->index < DC_MAX_LINKS &&
           dc_walk_goes_on(dc_call_of(call), element->index);
}

QUICK int64_t load(struct defcheck_call *call, uintptr_t address, size_t size)
{
    if (DC_UNLIKELY(address - dc_call_of(call)->readable_page > DC_PAGE_SIZE - sizeof(int64_t)))
        return dc_host_load(call, address, size);
    int64_t value = 0;
    __builtin_memcpy(&value, (const void *)address, size);
    return value;
}

static const struct defcheck_host dc_quick_host = {
    .argument = argument,
    .reads = reads,
    .will_write = will_write,
    .reads_string = reads_string,
    .is_clean = is_clean,
    .keep = dc_host_keep,
    .wrote = dc_host_wrote,
    .shared = dc_host_wrote,
    .wrote_string = dc_host_wrote_string,
    .creates = dc_host_creates,
    .releases = dc_host_releases,
    .enter = enter,
    .visit = visit,
    .visit_link = visit_link,
    .load = load,
    .kept = dc_host_kept,
    .sum = dc_host_sum,
    .find = dc_host_find,
    .fd_matches = dc_host_fd_matches,
    .fd_number = dc_host_fd_number,
    .unhandled = dc_host_unhandled,
    .lends = lends,
    .fact = dc_host_fact,
};

#endif
