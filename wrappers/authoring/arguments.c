/* Guesses the memory that an ioctl with no spec can reach. */
#include "authoring.h"

#include "runtime/shadow/origin.h"

#include <linux/ioctl.h>

#define SIZE_IF_UNKNOWN 128

/* To the end of the block or the variable; 0 if the address is not a pointer. */
static size_t extent(uintptr_t address)
{
    char byte = 0;
    if (!dc_backend_read(&byte, address, 1))
        return 0;
    struct dc_container container = dc_describe_address(address);
    if (container.kind == DC_CONTAINER_UNKNOWN)
        return dc_min(SIZE_IF_UNKNOWN, DC_PAGE_SIZE - address % DC_PAGE_SIZE);
    if (container.kind == DC_CONTAINER_FREED_BLOCK || address - container.start >= container.size)
        return 0;
    return container.size - (address - container.start);
}

void dc_find_reach(const struct dc_call *call, struct dc_reach *reach)
{
    uintptr_t argument = call->shared.arguments[2];
    size_t stated = _IOC_SIZE((uint32_t)call->shared.arguments[1]);
    size_t size = extent(argument);
    reach->count = 0;
    if (!size)
        return;
    size = stated ? stated : size;
    reach->parts[reach->count++] = (struct dc_reached){argument, size, 0};
    size = dc_min(size, DC_MAX_REACHED_SIZE);
    for (size_t at = 0; at + sizeof(uintptr_t) <= size && reach->count < DC_MAX_REACHED;
         at += sizeof(uintptr_t)) {
        uintptr_t word = 0;
        if (!dc_backend_read(&word, argument + at, sizeof word))
            break;
        size_t target_size = word < DC_PAGE_SIZE ? 0 : extent(word);
        if (target_size)
            reach->parts[reach->count++] = (struct dc_reached){word, target_size, at};
    }
}
