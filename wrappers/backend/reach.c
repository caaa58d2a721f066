/* Defines the memory that a call with no spec could reach. Any word may be a pointer. */
#include "backend.h"

#include "runtime/blocks/block.h"
#include "runtime/shadow/accepted.h"
#include "runtime/shadow/addressable.h"
#include "runtime/shadow/deferred.h"
#include "runtime/shadow/origin.h"
#include "runtime/shadow/ranges.h"
#include "runtime/shadow/state.h"

/* These keep one call from defining the whole heap, and from taking long. */
#define MAX_DEPTH 4
#define MAX_SEARCHED_BYTES ((size_t)32 << 10)
#define MAX_ARGUMENT_SIZE ((size_t)16 << 10)
#define MAX_NESTED_SIZE ((size_t)4 << 10)

#define SIZE_IF_UNKNOWN 128
#define LOWEST_POINTER ((uintptr_t)32 << 10)
#define NEARBY ((size_t)16 << 10)

/* A packed struct may hold a pointer anywhere. Only the argument's start is searched for those. */
#define PACKED_SIZE 64
#define POINTER_ALIGNMENT 4

static bool has_marks(uintptr_t address, size_t size, uint8_t mask)
{
    dc_mark_if_deferred(address);
    size = dc_shadow_covered(address, size);
    return dc_states_find(address, size, mask) < size;
}

/* Marks that belong to no variable: copies in static memory, and those of client requests. */
static void define_loose_marks(uintptr_t address, size_t size)
{
    size_t covered = dc_shadow_covered(address, SIZE_MAX);
    for (size_t i = 0; i < covered; i++) {
        uint8_t *state = dc_state_at(address + i);
        if ((*state & DC_STATE_UNDEFINED_KINDS) > DC_STATE_FRESH)
            *state = DC_STATE_DEFINED;
        else if (i >= size)
            break;
    }
}

static void define_object(uintptr_t address, size_t size)
{
    /* A huge buffer that an earlier call has defined is not gone through again. */
    if (size <= 2 * NEARBY || has_marks(address, NEARBY, DC_STATE_UNDEFINED_KINDS) ||
        has_marks(address + size - NEARBY, NEARBY, DC_STATE_UNDEFINED_KINDS))
        dc_backend_mark(address, size);
}

/* Defines the rest of the object that a word points into, and returns its size, or 0. */
static size_t define_target(uintptr_t word, size_t size_if_unknown)
{
    if (word < LOWEST_POINTER || !dc_shadow_covered(word, 1) || !dc_is_readable(word, 1))
        return 0;
    struct dc_container container = {.kind = DC_CONTAINER_UNKNOWN};
    if (dc_span_at(word) || has_marks(word, NEARBY, UINT8_MAX))
        container = dc_describe_address(word);
    if (container.kind == DC_CONTAINER_UNKNOWN) {
        define_loose_marks(word, size_if_unknown);
        dc_accept_output(word, size_if_unknown);
        return size_if_unknown;
    }
    if (container.kind == DC_CONTAINER_FREED_BLOCK || word - container.start >= container.size)
        return 0;
    size_t size = container.size - (word - container.start);
    define_object(word, size);
    return size;
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it */
static void follow_pointers(uintptr_t address, size_t size, unsigned depth, size_t *budget)
{
    size = dc_readable_size(address, dc_min(size, *budget));
    *budget -= size;
    for (size_t at = 0; at + sizeof(uintptr_t) <= size;
         at += depth == 1 && at < PACKED_SIZE ? 1 : POINTER_ALIGNMENT) {
        uintptr_t word = 0;
        if (!dc_read_safely(&word, address + at, sizeof word))
            return;
        size_t target_size = define_target(word, SIZE_IF_UNKNOWN);
        if (target_size && depth < MAX_DEPTH && word - address >= size)
            follow_pointers(word, dc_min(target_size, MAX_NESTED_SIZE), depth + 1, budget);
    }
}

void dc_backend_mark_reachable(uintptr_t word, size_t stated_size)
{
    size_t budget = MAX_SEARCHED_BYTES;
    size_t size = define_target(word, stated_size ? stated_size : SIZE_IF_UNKNOWN);
    if (size)
        follow_pointers(word, dc_min(size, MAX_ARGUMENT_SIZE), 1, &budget);
}
