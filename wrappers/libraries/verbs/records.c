#include "records.h"

#include "runtime/base/fatal.h"
#include "runtime/base/hash.h"

#include <string.h>

struct dc_lock dc_verbs_lock;

static void *allocate(size_t size)
{
    void *memory = dc_allocate_forever(size);
    if (!memory)
        dc_fatal("no memory is left for following RDMA requests");
    return memory;
}

void *dc_record_take(struct dc_record_pool *pool, size_t size)
{
    void **object = pool->spare;
    if (!object)
        return allocate(size);
    pool->spare = *object;
    return memset(object, 0, size);
}

void dc_record_give_back(struct dc_record_pool *pool, void *object)
{
    *(void **)object = pool->spare;
    pool->spare = object;
}

static struct dc_record_list *bucket_of(const struct dc_record_table *table, const void *owner,
                                        uint32_t number)
{
    struct dc_record_list *buckets = table->buckets;
    return buckets ? &buckets[dc_hash((uintptr_t)owner + number, DC_RECORD_BUCKET_BITS)] : NULL;
}

void dc_record_add(struct dc_record_table *table, struct dc_record *record, const void *owner,
                   uint32_t number)
{
    if (!table->buckets)
        table->buckets = allocate(sizeof(struct dc_record_list) << DC_RECORD_BUCKET_BITS);
    struct dc_record_list *bucket = bucket_of(table, owner, number);
    record->owner = owner;
    record->number = number;
    LIST_INSERT_HEAD(bucket, record, in_bucket);
    LIST_INSERT_HEAD(&table->all, record, in_table);
}

void dc_record_remove(struct dc_record *record)
{
    LIST_REMOVE(record, in_bucket);
    LIST_REMOVE(record, in_table);
    record->owner = NULL;
}

void *dc_record_find(const struct dc_record_table *table, const void *owner, uint32_t number)
{
    const struct dc_record_list *bucket = bucket_of(table, owner, number);
    struct dc_record *record = bucket ? LIST_FIRST(bucket) : NULL;
    while (record && (record->owner != owner || record->number != number))
        record = LIST_NEXT(record, in_bucket);
    return record;
}

bool dc_record_may_exist(const struct dc_record_table *table, const void *owner, uint32_t number)
{
    const struct dc_record_list *bucket = bucket_of(table, owner, number);
    return bucket && __atomic_load_n(&LIST_FIRST(bucket), __ATOMIC_RELAXED);
}
