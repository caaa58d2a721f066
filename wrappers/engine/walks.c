/* Bounds the walks over arrays, chains, lists and strings, whatever the program put in them. */
#include "host.h"

#include <string.h>

#define MAX_STRING_SIZE ((size_t)32 * DC_PAGE_SIZE) /* the kernel's longest: an execve argument */

bool dc_host_visit(struct defcheck_call *shared, struct defcheck_place *element, size_t least)
{
    /* The kernel copies in a piece that is too short to be an element. */
    if (DC_UNLIKELY(element->size && element->size < least)) {
        dc_fence(dc_call_of(shared), element->address);
        /* It may be short only because memory ends, as it does after MAP_FAILED. */
        if (element->address + element->size == 0)
            dc_blame_range(dc_call_of(shared), __builtin_return_address(0), element, NULL,
                           element->address, element->size, DC_NEED_ADDRESSABLE, false);
    }
    return element->size && element->size >= least &&
           dc_walk_goes_on(dc_call_of(shared), element->index);
}

bool dc_host_visit_link(struct defcheck_call *shared, struct defcheck_place *element)
{
    return element->address && element->index < DC_MAX_LINKS &&
           dc_walk_goes_on(dc_call_of(shared), element->index);
}

int64_t dc_host_sum(struct defcheck_call *shared, uintptr_t address, int64_t count, size_t size)
{
    uint64_t total = 0;
    for (size_t i = 0; address && (int64_t)i < count && dc_walk_goes_on(dc_call_of(shared), i); i++)
        total += (uint64_t)dc_host_load(shared, address + i * size, size);
    return (int64_t)total;
}

int64_t dc_host_find(struct defcheck_call *shared, uintptr_t address, int64_t count, size_t step,
                     size_t key_offset, size_t key_size, int64_t key)
{
    struct dc_call *call = dc_call_of(shared);
    uint64_t key_bits = key_size < sizeof key ? (1ULL << key_size * 8) - 1 : ~0ULL;
    for (size_t i = 0; address && (int64_t)i < count && dc_walk_goes_on(call, i); i++) {
        uintptr_t element = address + i * step;
        uint64_t found = (uint64_t)dc_host_load(shared, element + key_offset, key_size);
        if (found == ((uint64_t)key & key_bits) && !call->met_unreadable)
            return (int64_t)element;
    }
    return 0;
}

size_t dc_string_size(uintptr_t address, size_t most)
{
    size_t limit = dc_min(most, MAX_STRING_SIZE);
    for (size_t done = 0; done < limit;) {
        char piece[64];
        uintptr_t at = address + done;
        /* An aligned piece never crosses into a page that the string does not reach. */
        size_t size = dc_min(limit - done, sizeof piece - at % sizeof piece);
        if (!dc_backend_read(piece, at, size))
            return done + 1;
        const char *end = memchr(piece, '\0', size);
        if (end)
            return done + (size_t)(end - piece) + 1;
        done += size;
    }
    return limit;
}
