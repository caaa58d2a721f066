/* Checks and marks places for the generated wrappers. */
#include "host.h"

#include "wrap.h"

#include <string.h>

#define WORD sizeof(uint32_t)

static bool holds_unset(const struct dc_call *call, uintptr_t address, size_t size, bool is_field)
{
    return dc_backend_holds_unset &&
           dc_backend_holds_unset(address, size, (struct dc_reading){dc_site_of(call), is_field});
}

/* One narrow field proves nothing by its value. Those that fill a word are judged together. */
static void join_narrow_field(struct dc_call *call, const void *site,
                              const struct defcheck_place *place, const char *field,
                              uintptr_t address, size_t size)
{
    struct dc_narrow_fields *fields = &call->narrow_fields;
    if (address % WORD == 0)
        *fields = (struct dc_narrow_fields){place, field, address};
    if (fields->place != place || fields->end != address)
        return;
    fields->end += size;
    if (fields->end % WORD == 0 && holds_unset(call, fields->end - WORD, WORD, true))
        dc_blame_range(call, site, place, fields->first, fields->end - WORD, WORD, DC_NEED_DEFINED,
                       true);
}

static inline void check(struct defcheck_call *shared, const void *site,
                         const struct defcheck_place *place, const char *field, size_t offset,
                         int64_t wanted, enum dc_need need)
{
    size_t size = defcheck_clip(place, offset, wanted);
    if (!size || offset + size <= place->clean)
        return;
    struct dc_call *call = dc_call_of(shared);
    uintptr_t address = place->address + offset;
    if (size >= DC_LONG_RANGE)
        size = dc_take_ration(call, address, size);
    else if (DC_UNLIKELY(call->is_second_look))
        return;
    if (!size)
        return;
    /* By the second look, the bytes may be another thread's to change. */
    bool goes_by_value = need == DC_NEED_DEFINED && !call->is_second_look;
    if (DC_UNLIKELY(!dc_backend_satisfies(address, size, need) ||
                    (goes_by_value && holds_unset(call, address, size, dc_is_field(wanted)))))
        dc_blame_range(call, site, place, field, address, size, need, dc_is_field(wanted));
    else if (goes_by_value && field && size < WORD)
        join_narrow_field(call, site, place, field, address, size);
}

static void reads(struct defcheck_call *shared, const struct defcheck_place *place,
                  const char *field, size_t offset, int64_t size)
{
    check(shared, __builtin_return_address(0), place, field, offset, size, DC_NEED_DEFINED);
}

static void will_write(struct defcheck_call *shared, const struct defcheck_place *place,
                       const char *field, size_t offset, int64_t size)
{
    check(shared, __builtin_return_address(0), place, field, offset, size, DC_NEED_ADDRESSABLE);
}

static void lends(struct defcheck_call *shared, const struct defcheck_place *place,
                  const char *field, size_t offset, int64_t wanted)
{
    check(shared, __builtin_return_address(0), place, field, offset, wanted, DC_NEED_ADDRESSABLE);
    size_t size = defcheck_clip(place, offset, wanted);
    if (size)
        dc_lend(place->address + offset, size);
}

static void reads_string(struct defcheck_call *shared, const struct defcheck_place *place)
{
    check(shared, __builtin_return_address(0), place, NULL, 0,
          (int64_t)dc_string_size(place->address, place->size), DC_NEED_DEFINED);
}

static bool is_clean(struct defcheck_call *shared, const struct defcheck_place *place,
                     size_t offset, int64_t wanted)
{
    (void)shared;
    size_t size = defcheck_clip(place, offset, wanted);
    uintptr_t address = place->address + offset;
    return !size || (dc_backend_satisfies(address, size, DC_NEED_DEFINED) &&
                     !(dc_backend_may_hold_unset && dc_backend_may_hold_unset(address, size)));
}

static bool enter(struct defcheck_call *shared, struct defcheck_place *place,
                  const struct defcheck_place *parent, const char *name, uintptr_t address,
                  int64_t size)
{
    *place = (struct defcheck_place){parent, name, address, 0 - address, DEFCHECK_NO_INDEX, 0};
    /* Nothing is checked, but the kernel may take the size as a huge one. */
    if (DC_UNLIKELY(size < 0))
        dc_fence(dc_call_of(shared), address);
    /* Where a pointer may not be null, programs pass null to see the kernel refuse it. */
    if (size <= 0 || !address)
        return false;
    defcheck_limit(place, size);
    /* At MAP_FAILED there is room for one byte, and so for no field that could be blamed. */
    if (DC_UNLIKELY(address == UINTPTR_MAX)) {
        dc_blame_range(dc_call_of(shared), place, place, NULL, address, 1, DC_NEED_ADDRESSABLE,
                       false);
        return false;
    }
    return true;
}

static void note_resource(const struct dc_resource_note *note)
{
    if (!strcmp(note->kind, DEFCHECK_RESOURCE_FD)) {
        if (note->id < 0)
            return;
        dc_forget_fds((unsigned)note->id, (unsigned)note->id);
    }
    dc_backend_note(note);
}

void dc_host_creates(struct defcheck_call *shared, const char *kind, int64_t id, int owner,
                     int64_t size)
{
    if (shared->wrote)
        note_resource(&(struct dc_resource_note){kind, id, owner, size, false, true});
}

void dc_host_releases(struct defcheck_call *shared, const char *kind, int64_t id, int owner,
                      int64_t size)
{
    note_resource(&(struct dc_resource_note){kind, id, owner, size, true, shared->wrote});
}

static void wraps(struct defcheck_call *shared, const struct defcheck_place *place, size_t offset,
                  defcheck_describer *describe)
{
    uintptr_t slot = defcheck_field(place, offset, sizeof(void *));
    if (shared->wrote && slot && dc_hooks.wrap_slot)
        dc_hooks.wrap_slot((void *)slot, describe);
}

const struct defcheck_host dc_host = {
    .argument = dc_host_argument,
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
    .visit = dc_host_visit,
    .visit_link = dc_host_visit_link,
    .load = dc_host_load,
    .kept = dc_host_kept,
    .sum = dc_host_sum,
    .find = dc_host_find,
    .fd_matches = dc_host_fd_matches,
    .fd_number = dc_host_fd_number,
    .unhandled = dc_host_unhandled,
    .lends = lends,
    .fact = dc_host_fact,
    .wraps = wraps,
};
