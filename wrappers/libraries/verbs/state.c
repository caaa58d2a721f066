/* Makes, finds and forgets the records of verbs objects. */
#include "state.h"

#include "verbs.h"

struct dc_verbs_state dc_verbs;

static void discard(struct dc_record *record, struct dc_record_pool *pool)
{
    dc_record_remove(record);
    dc_record_give_back(pool, record);
}

void dc_region_forget(const struct ibv_context *context, uint32_t key)
{
    struct dc_region *region = dc_record_find(&dc_verbs.regions, context, key);
    if (region)
        discard(&region->record, &dc_verbs.spare_regions);
}

void dc_region_add(const struct ibv_mr *object, uint64_t iova)
{
    dc_region_forget(object->context, object->lkey);
    struct dc_region *region = dc_record_take(&dc_verbs.spare_regions, sizeof *region);
    *region = (struct dc_region){.iova = iova,
                                 .start = (uintptr_t)object->addr,
                                 .size = object->length,
                                 .serial = ++dc_verbs.last_serial};
    dc_record_add(&dc_verbs.regions, &region->record, object->context, object->lkey);
}

static void start_queue(struct dc_queue *queue, const struct ibv_context *context,
                        struct dc_pair *pair)
{
    TAILQ_INIT(&queue->requests);
    queue->context = context;
    queue->pair = pair;
}

static void discard_pair(struct dc_pair *pair)
{
    dc_queue_clear(&pair->sends);
    dc_queue_clear(&pair->receives);
    dc_queue_clear(&pair->built);
    discard(&pair->record, &dc_verbs.spare_pairs);
}

struct dc_pair *dc_pair_of(const struct ibv_qp *object)
{
    struct dc_pair *pair = dc_record_find(&dc_verbs.pairs, object->context, object->qp_num);
    if (pair && pair->object == object)
        return pair;
    if (pair)
        discard_pair(pair);
    pair = dc_record_take(&dc_verbs.spare_pairs, sizeof *pair);
    *pair = (struct dc_pair){.object = object,
                             .send_cq = object->send_cq,
                             .receive_cq = object->recv_cq,
                             .shared = object->srq,
                             .is_datagram = object->qp_type == IBV_QPT_UD};
    start_queue(&pair->sends, object->context, pair);
    start_queue(&pair->receives, object->context, pair);
    start_queue(&pair->built, object->context, pair);
    dc_record_add(&dc_verbs.pairs, &pair->record, object->context, object->qp_num);
    return pair;
}

void dc_pair_forget(const struct ibv_qp *object)
{
    struct dc_pair *pair = dc_record_find(&dc_verbs.pairs, object->context, object->qp_num);
    if (pair)
        discard_pair(pair);
}

struct dc_queue *dc_shared_queue_of(const void *object, const struct ibv_context *context)
{
    struct dc_shared_queue *shared = dc_record_find(&dc_verbs.shared_queues, object, 0);
    if (!shared) {
        shared = dc_record_take(&dc_verbs.spare_shared_queues, sizeof *shared);
        start_queue(&shared->receives, context, NULL);
        dc_record_add(&dc_verbs.shared_queues, &shared->record, object, 0);
    }
    return &shared->receives;
}

void dc_shared_queue_forget(const void *object)
{
    struct dc_shared_queue *shared = dc_record_find(&dc_verbs.shared_queues, object, 0);
    if (!shared)
        return;
    dc_queue_clear(&shared->receives);
    discard(&shared->record, &dc_verbs.spare_shared_queues);
}

void dc_cq_follow(const struct ibv_cq *object)
{
    struct dc_followed_cq *cq = dc_record_take(&dc_verbs.spare_cqs, sizeof *cq);
    cq->context = object->context;
    dc_record_add(&dc_verbs.followed_cqs, &cq->record, object, 0);
}

void dc_cq_forget(const void *object)
{
    struct dc_followed_cq *cq = dc_record_find(&dc_verbs.followed_cqs, object, 0);
    if (cq)
        discard(&cq->record, &dc_verbs.spare_cqs);
}

void dc_context_forget(const struct ibv_context *context)
{
    DC_FOR_EACH_RECORD (struct dc_pair, pair, &dc_verbs.pairs)
        if (pair->record.owner == context)
            discard_pair(pair);
    DC_FOR_EACH_RECORD (struct dc_shared_queue, shared, &dc_verbs.shared_queues)
        if (shared->receives.context == context)
            dc_shared_queue_forget(shared->record.owner);
    DC_FOR_EACH_RECORD (struct dc_followed_cq, cq, &dc_verbs.followed_cqs)
        if (cq->context == context)
            discard(&cq->record, &dc_verbs.spare_cqs);
    DC_FOR_EACH_RECORD (struct dc_region, region, &dc_verbs.regions)
        if (region->record.owner == context)
            discard(&region->record, &dc_verbs.spare_regions);
}

/* Another thread may have been changing the records, so they are left where they lie. */
void dc_verbs_after_fork(void)
{
    dc_verbs = (struct dc_verbs_state){0};
    dc_verbs_lock = (struct dc_lock){0};
}
