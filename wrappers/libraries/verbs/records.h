/* Where the verbs hooks keep what they know. One lock guards it all. */
#ifndef DEFCHECK_VERBS_RECORDS_H
#define DEFCHECK_VERBS_RECORDS_H

#include "runtime/base/base.h"

#include <sys/queue.h>

#define DC_RECORD_BUCKET_BITS 14

/* The first member of whatever a table holds. Keys need not be unique. */
struct dc_record {
    LIST_ENTRY(dc_record) in_bucket, in_table;
    const void *owner;
    uint32_t number;
};

LIST_HEAD(dc_record_list, dc_record);

struct dc_record_table {
    struct dc_record_list *_Atomic buckets; /* made at first use */
    struct dc_record_list all;
};

/* Recycles objects of one size. */
struct dc_record_pool {
    void *spare;
};

extern struct dc_lock dc_verbs_lock;

/* Zeroed. Ends the process if there is no room. */
void *dc_record_take(struct dc_record_pool *pool, size_t size);
void dc_record_give_back(struct dc_record_pool *pool, void *object);

void dc_record_add(struct dc_record_table *table, struct dc_record *record, const void *owner,
                   uint32_t number);
void dc_record_remove(struct dc_record *record);
void *dc_record_find(const struct dc_record_table *table, const void *owner, uint32_t number);

/* Needs no lock. If it is false, the table has no such record. */
bool dc_record_may_exist(const struct dc_record_table *table, const void *owner, uint32_t number);

/* The body may remove the current record. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define DC_FOR_EACH_RECORD(type, item, table)                        \
    for (type *item = (type *)LIST_FIRST(&(table)->all), *following; \
         item && (following = (type *)LIST_NEXT(&item->record, in_table), true); item = following)
// NOLINTEND(bugprone-macro-parentheses)

#endif
