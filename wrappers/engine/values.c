/* Reads numbers from the program's memory, and keeps them from the pre to the post wrapper. */
#include "host.h"

#include <string.h>

#define FIRST_SPILL 4096
#define LOOK_BACK 16

static __attribute__((noinline)) int64_t load_safely(struct dc_call *call, uintptr_t address,
                                                     size_t size)
{
    int64_t value = 0; /* both ABIs are little-endian */
    if (dc_backend_read(&value, address, dc_min(size, sizeof value))) {
        call->readable_page = dc_round_down(address, DC_PAGE_SIZE);
        return value;
    }
    call->met_unreadable = true;
    return 0;
}

int64_t dc_host_load(struct defcheck_call *shared, uintptr_t address, size_t size)
{
    struct dc_call *call = dc_call_of(shared);
    /* An absent field lies at or just past null, and is no sign of a wild pointer. */
    if (address < DC_PAGE_SIZE)
        return 0;
    if (address - call->readable_page <= DC_PAGE_SIZE - sizeof(uint64_t)) {
        uint64_t wide = 0;
        uint32_t narrow = 0;
        if (size == sizeof wide) {
            memcpy(&wide, (const void *)address, sizeof wide);
            return (int64_t)wide;
        }
        if (size == sizeof narrow) {
            memcpy(&narrow, (const void *)address, sizeof narrow);
            return narrow;
        }
    }
    return load_safely(call, address, size);
}

void dc_release_kept(struct dc_kept_values *kept)
{
    dc_pages_unmap(kept->spilled, kept->capacity * sizeof *kept->spilled);
}

static struct dc_kept_value *values_of(struct dc_call *call)
{
    return call->kept.spilled ? call->kept.spilled : call->first_kept;
}

static DC_COLD bool grow(struct dc_call *call)
{
    struct dc_kept_values *kept = &call->kept;
    uint32_t capacity = kept->spilled ? kept->capacity * 4 : FIRST_SPILL;
    struct dc_kept_value *larger = dc_pages_map(capacity * sizeof *larger);
    if (!larger)
        return false;
    memcpy(larger, values_of(call), kept->count * sizeof *larger);
    if (kept->spilled)
        dc_release_kept(kept);
    kept->spilled = larger;
    kept->capacity = capacity;
    return true;
}

void dc_host_keep(struct defcheck_call *shared, uintptr_t address, size_t size)
{
    struct dc_call *call = dc_call_of(shared);
    if (!address || call->is_second_look ||
        (call->kept.count == call->kept.capacity && !grow(call)))
        return;
    call->kept.cursor = call->kept.count++;
    values_of(call)[call->kept.cursor] =
        (struct dc_kept_value){address, size, dc_host_load(shared, address, size)};
}

/* Memory that only the post wrapper reaches was not kept, and is read as it is now. */
int64_t dc_host_kept(struct defcheck_call *shared, uintptr_t address, size_t size)
{
    struct dc_call *call = dc_call_of(shared);
    struct dc_kept_values *kept = &call->kept;
    const struct dc_kept_value *values = values_of(call);
    uint32_t at = kept->cursor > LOOK_BACK ? kept->cursor - LOOK_BACK : 0;
    for (uint32_t left = address ? kept->count : 0; left; left--) {
        if (values[at].address == address && values[at].size == size) {
            kept->cursor = at;
            return values[at].value;
        }
        at = at + 1 == kept->count ? 0 : at + 1;
    }
    return dc_host_load(shared, address, size);
}
