/* Reports a heap block that is freed while the adapter may still use a buffer in it. */
#include "state.h"

#include "runtime/blocks/block.h"
#include "runtime/errors/errors.h"
#include "runtime/stack/depot.h"

static bool is_followed(const void *cq)
{
    return dc_record_find(&dc_verbs.followed_cqs, cq, 0);
}

/* A shared queue's buffers are safe once no queue pair can take one. */
static bool has_taker(const struct dc_queue *queue)
{
    bool is_taken = false;
    DC_FOR_EACH_RECORD (struct dc_pair, pair, &dc_verbs.pairs) {
        if (!pair->shared || dc_shared_queue_of(pair->shared, pair->record.owner) != queue)
            continue;
        if (!is_followed(pair->receive_cq))
            return false;
        is_taken |= !pair->is_stopped;
    }
    return is_taken;
}

static bool is_surely_pending(const struct dc_request *request)
{
    const struct dc_pair *pair = request->queue->pair;
    if (!pair)
        return has_taker(request->queue);
    if (pair->is_stopped)
        return false;
    if (request->flow == DC_FLOW_RECEIVED)
        return is_followed(pair->receive_cq);
    /* Programs take the peer's answer as proof that their message has left. */
    return is_followed(pair->send_cq) && request->serial > pair->last_answered;
}

static bool is_in_use(const struct dc_buffer *buffer)
{
    const struct dc_region *region =
        dc_record_find(&dc_verbs.regions, buffer->request->queue->context, buffer->key);
    return !dc_verbs.may_poll_unseen && region && region->serial == buffer->region_serial &&
           is_surely_pending(buffer->request);
}

static void report(uintptr_t block, enum dc_flow flow, uintptr_t caller)
{
    static const char *const details[] = {
        [DC_FLOW_OUT] = "The RDMA adapter has yet to send from this block, which was posted",
        [DC_FLOW_FETCHED] = "An RDMA read or atomic has yet to fill this block, which was posted",
        [DC_FLOW_RECEIVED] = "The RDMA adapter may yet receive into this block, which was posted",
    };
    /* A stack starts with a frame of the runtime's, and names the calling instructions. */
    const uintptr_t frames[] = {(uintptr_t)report, caller - 1};
    dc_report_error(&(struct dc_error){.kind = DC_ERROR_INVALID_FREE,
                                       .address = block,
                                       .detail = details[flow],
                                       .detail_stack = dc_stack_store(frames, DC_COUNT(frames))});
}

static void check_free(const struct dc_block *block)
{
    const void *start = (const void *)block->start;
    if (!dc_record_may_exist(&dc_verbs.loans, start, 0))
        return;
    struct dc_request pending = {.flow = DC_FLOW_NONE};
    dc_lock(&dc_verbs_lock);
    for (struct dc_buffer *buffer = NULL; (buffer = dc_record_find(&dc_verbs.loans, start, 0));) {
        if (!pending.flow && is_in_use(buffer))
            pending = *buffer->request;
        dc_loan_end(buffer);
        buffer->address = 0;
    }
    dc_unlock(&dc_verbs_lock);
    if (!pending.flow)
        return;
    report(block->start, pending.flow, pending.caller);
    /* What the adapter goes on to write there is the same bug. */
    dc_block_unwatch(block);
}

void dc_loan_begin(struct dc_buffer *buffer)
{
    struct dc_block block;
    if (!buffer->address || !dc_block_at(buffer->address, &block))
        return;
    if (!dc_block_bytes_from(&block, buffer->address))
        return;
    if (!dc_before_free)
        dc_before_free = check_free;
    dc_record_add(&dc_verbs.loans, &buffer->record, (const void *)block.start, 0);
}

void dc_loan_end(struct dc_buffer *buffer)
{
    if (buffer->record.owner)
        dc_record_remove(&buffer->record);
}
