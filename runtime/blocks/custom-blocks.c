#include "custom-blocks.h"

#include "runtime/base/hash.h"
#include "runtime/base/sparse.h"

#define BUCKET_BITS 20

/* So many freed blocks stay listed, for reports. */
#define REMEMBERED_FREES 4096

LIST_HEAD(bucket, dc_custom_block);

static struct dc_sparse entries, buckets;
static atomic_size_t entry_count;
static STAILQ_HEAD(, dc_custom_block) freed = STAILQ_HEAD_INITIALIZER(freed);
static size_t freed_count;

static struct dc_custom_block *entry_at(size_t index)
{
    return dc_sparse_make(&entries, index, sizeof(struct dc_custom_block));
}

static struct bucket *bucket_of(uintptr_t address)
{
    return dc_sparse_make(&buckets, dc_hash(address, BUCKET_BITS), sizeof(struct bucket));
}

struct dc_custom_block *dc_custom_block_find(const struct dc_custom_block *owner, uintptr_t address)
{
    struct dc_custom_block *entry = LIST_FIRST(bucket_of(address));
    while (entry && (entry->owner != owner || entry->container.start != address))
        entry = LIST_NEXT(entry, bucket);
    return entry;
}

struct dc_custom_block *dc_custom_block_add(struct dc_custom_block *owner,
                                            struct dc_container container)
{
    struct dc_custom_block *entry = STAILQ_FIRST(&freed);
    if (freed_count > REMEMBERED_FREES) {
        STAILQ_REMOVE_HEAD(&freed, freed);
        freed_count--;
    } else {
        entry = entry_at(entry_count++);
    }
    *entry =
        (struct dc_custom_block){.container = container, .owner = owner, .redzone = owner->redzone};
    LIST_INSERT_HEAD(bucket_of(container.start), entry, bucket);
    LIST_INSERT_HEAD(&owner->members, entry, siblings);
    return entry;
}

void dc_custom_block_move(struct dc_custom_block *entry, uintptr_t address)
{
    LIST_REMOVE(entry, bucket);
    entry->container.start = address;
    LIST_INSERT_HEAD(bucket_of(address), entry, bucket);
}

void dc_custom_block_retire(struct dc_custom_block *entry)
{
    LIST_REMOVE(entry, bucket);
    LIST_REMOVE(entry, siblings);
    STAILQ_INSERT_TAIL(&freed, entry, freed);
    freed_count++;
}

static size_t distance_from(const struct dc_container *container, uintptr_t address)
{
    if (address < container->start)
        return container->start - address;
    return dc_max(address - container->start + 1, container->size) - container->size;
}

static bool describes_better(const struct dc_container *container, const struct dc_container *best,
                             uintptr_t address)
{
    if (best->kind == DC_CONTAINER_UNKNOWN)
        return true;
    if (container->kind != best->kind && address >= container->start && address >= best->start)
        return container->kind == DC_CONTAINER_HEAP_BLOCK;
    if (address < container->start || address < best->start)
        return distance_from(container, address) < distance_from(best, address);
    return container->size <= best->size;
}

struct dc_container dc_custom_block_describe(uintptr_t address)
{
    struct dc_container best = {.kind = DC_CONTAINER_UNKNOWN};
    for (size_t i = 0; i < entry_count; i++) {
        const struct dc_custom_block *entry = entry_at(i);
        if (entry->container.kind != DC_CONTAINER_UNKNOWN &&
            distance_from(&entry->container, address) <= entry->redzone &&
            describes_better(&entry->container, &best, address))
            best = entry->container;
    }
    return best;
}

void dc_for_each_custom_block(void (*visit)(const struct dc_container *block, void *context),
                              void *context)
{
    for (size_t i = 0; i < entry_count; i++)
        if (entry_at(i)->container.kind == DC_CONTAINER_HEAP_BLOCK)
            visit(&entry_at(i)->container, context);
}
