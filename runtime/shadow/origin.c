#include "origin.h"

#include "addressable.h"
#include "state.h"

#include "runtime/base/sparse.h"
#include "runtime/blocks/block.h"
#include "runtime/blocks/custom-blocks.h"
#include "runtime/modules/code-kinds.h"
#include "runtime/modules/modules.h"

#include <string.h>

/* An id is a stack's id or a variable's number, with the kind in the low bits. */
#define KIND_BITS 2

#define TRAILER_SEARCH_LIMIT ((size_t)1 << 20)

enum trust {
    TRUST_UNDECIDED,
    TRUSTED,
    DISTRUSTED,
};

static struct dc_sparse variables, trust_by_origin, exposed_by_origin;
static atomic_uint variable_count;

dc_origin_id dc_origin_of_stack(enum dc_origin_kind kind, dc_stack_id stack)
{
    return stack << KIND_BITS | kind;
}

/* The module that holds the text may be unloaded. */
static const char *keep(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = dc_allocate_forever(size);
    return copy ? memcpy(copy, text, size) : "";
}

static dc_origin_id add_to_variables(struct dc_origin origin)
{
    unsigned number = atomic_fetch_add(&variable_count, 1);
    *(struct dc_origin *)dc_sparse_make(&variables, number, sizeof origin) = origin;
    return number << KIND_BITS | DC_ORIGIN_STACK;
}

dc_origin_id dc_origin_of_variable(struct dc_variable *variable)
{
    dc_origin_id id = __atomic_load_n(&variable->origin, __ATOMIC_ACQUIRE);
    if (id)
        return id;
    id = add_to_variables((struct dc_origin){.kind = DC_ORIGIN_STACK,
                                             .variable = keep(variable->name),
                                             .function = keep(variable->function),
                                             .file = keep(variable->file),
                                             .line = variable->line,
                                             .module_address = (uintptr_t)variable});
    __atomic_store_n(&variable->origin, id, __ATOMIC_RELEASE);
    return id;
}

/* It is kept among the variables, since an id has no room for another kind. */
dc_origin_id dc_origin_of_cause(const char *cause)
{
    return add_to_variables((struct dc_origin){.kind = DC_ORIGIN_CAUSE, .cause = cause});
}

struct dc_origin dc_origin_get(dc_origin_id id)
{
    enum dc_origin_kind kind = id % (1 << KIND_BITS);
    if (kind == DC_ORIGIN_STACK)
        return *(struct dc_origin *)dc_sparse_make(&variables, id >> KIND_BITS,
                                                   sizeof(struct dc_origin));
    return (struct dc_origin){.kind = kind, .stack = id >> KIND_BITS};
}

/* After a longjmp, a trailer's state can outlive its contents; hence the care. */
static struct dc_container find_variable(uintptr_t address)
{
    const struct dc_container unknown = {.kind = DC_CONTAINER_UNKNOWN};
    size_t limit = dc_shadow_covered(address, TRAILER_SEARCH_LIMIT);
    size_t distance = dc_states_find(address, limit, DC_STATE_TRAILER);
    uintptr_t trailer = address + distance;
    if (distance == limit || trailer % DC_GRANULE || !dc_is_readable(trailer, DC_TRAILER_SIZE))
        return unknown;
    struct dc_variable *variable = *(struct dc_variable **)trailer;
    if ((uintptr_t)variable % sizeof(void *) ||
        !dc_is_readable((uintptr_t)variable, sizeof *variable) ||
        variable->magic != DC_VARIABLE_MAGIC)
        return unknown;
    size_t size = variable->size;
    if (!size && !dc_read_safely(&size, trailer + sizeof(void *), sizeof size))
        return unknown;
    if (distance > dc_round_up(size, DC_GRANULE))
        return unknown;
    return (struct dc_container){.kind = DC_CONTAINER_STACK_VARIABLE,
                                 .start = trailer - dc_round_up(size, DC_GRANULE),
                                 .size = size,
                                 .variable = dc_origin_of_variable(variable)};
}

struct dc_container dc_container_at(uintptr_t address)
{
    struct dc_container container = dc_custom_block_describe(address);
    if (container.kind == DC_CONTAINER_UNKNOWN)
        container = dc_heap_describe(address);
    return container.kind == DC_CONTAINER_UNKNOWN ? find_variable(address) : container;
}

struct dc_container dc_describe_address(uintptr_t address)
{
    struct dc_container container = dc_container_at(address);
    if (container.kind == DC_CONTAINER_UNKNOWN && !dc_is_readable(address, 1))
        container.kind = DC_CONTAINER_UNMAPPED;
    return container;
}

dc_origin_id dc_origin_of_container(uintptr_t address)
{
    struct dc_block block;
    if (dc_block_at(address, &block))
        return dc_origin_of_stack(DC_ORIGIN_HEAP, block.info->allocated);
    return find_variable(address).variable;
}

static uint8_t *trust_of(dc_origin_id id)
{
    return dc_sparse_make(&trust_by_origin, id, 1);
}

void dc_origin_distrust(dc_origin_id id)
{
    *trust_of(id) = DISTRUSTED;
}

/* The thread's latest exposure that was news. */
static _Thread_local struct exposure {
    uintptr_t address;
    uint8_t *offsets;
} last_exposure;

void dc_origin_expose(dc_origin_id id, uintptr_t address)
{
    uint8_t *offsets = dc_sparse_make(&exposed_by_origin, id, 1), bit = 1 << address % DC_GRANULE;
    bool is_news = !(__atomic_fetch_or(offsets, bit, __ATOMIC_RELAXED) & bit);
    if (is_news)
        last_exposure = (struct exposure){address, offsets};
}

void dc_origin_retract_exposure(uintptr_t address)
{
    if (!address || last_exposure.address != address)
        return;
    __atomic_fetch_and(last_exposure.offsets, ~(1 << address % DC_GRANULE), __ATOMIC_RELAXED);
    last_exposure.address = 0;
}

bool dc_origin_is_exposed(dc_origin_id id, uintptr_t address)
{
    const uint8_t *offsets = dc_sparse_find(&exposed_by_origin, id, 1);
    return offsets && *offsets >> address % DC_GRANULE & 1;
}

/* Stock code will fill what it allocates itself. */
static enum trust first_trust(struct dc_origin origin)
{
    if (origin.kind != DC_ORIGIN_HEAP)
        return origin.kind == DC_ORIGIN_UNKNOWN ? DISTRUSTED : TRUSTED;
    struct dc_stack stack = dc_stack_get(origin.stack);
    size_t caller = 1;
    while (caller < stack.depth && dc_is_cxx_library_code(stack.frames[caller]))
        caller++;
    return caller < stack.depth && dc_is_checked_code(stack.frames[caller]) ? TRUSTED : DISTRUSTED;
}

bool dc_origin_is_distrusted(dc_origin_id id)
{
    uint8_t *trust = trust_of(id);
    if (*trust == TRUST_UNDECIDED)
        __sync_bool_compare_and_swap(trust, TRUST_UNDECIDED, first_trust(dc_origin_get(id)));
    return *trust == DISTRUSTED;
}
