/* Finds the requests that a completion ends, and defines what the adapter wrote for them. */
#include "state.h"

#include "wrappers/backend/backend.h"

/* Defines the bytes from `start` to `end` of the request's buffers, taken as one. */
static void define(const struct dc_request *request, uint64_t start, uint64_t end)
{
    uint64_t offset = 0;
    const struct dc_buffer *buffer = NULL;
    STAILQ_FOREACH (buffer, &request->buffers, in_request) {
        uint64_t first = start > offset ? start - offset : 0;
        uint64_t last = end - offset < buffer->size ? end - offset : buffer->size;
        if (buffer->address && first < last &&
            dc_backend_exists(buffer->address + first, last - first))
            dc_backend_mark_input(buffer->address + first, last - first);
        offset += buffer->size;
        if (offset >= end)
            return;
    }
}

static struct dc_request *find(const struct dc_queue *queue, uint64_t id, unsigned needed_flags)
{
    struct dc_request *request = NULL;
    TAILQ_FOREACH (request, &queue->requests, in_queue)
        if (request->id == id && (request->flags & needed_flags) == needed_flags)
            return request;
    return NULL;
}

/* A send queue works in order, so the unsignalled requests before this one are done too. */
static void end_sends_before(struct dc_queue *queue, const struct dc_request *stop, bool succeeded)
{
    for (struct dc_request *request = NULL; (request = TAILQ_FIRST(&queue->requests)) != stop;) {
        if (succeeded && request->flow == DC_FLOW_FETCHED)
            define(request, 0, UINT64_MAX);
        dc_request_drop(request);
    }
}

static void complete_send(struct dc_queue *queue, const struct ibv_wc *completion)
{
    bool succeeded = completion->status == IBV_WC_SUCCESS;
    struct dc_request *request =
        succeeded ? find(queue, completion->wr_id, IBV_SEND_SIGNALED) : NULL;
    /* A failure needs no flag, nor does a queue pair that signals all. */
    if (!request)
        request = find(queue, completion->wr_id, 0);
    /* With no request, one of a provider's own functions posted it, who knows when. */
    end_sends_before(queue, request, request || succeeded);
    if (!request)
        return;
    if (succeeded && request->flow == DC_FLOW_FETCHED)
        define(request, 0, UINT64_MAX);
    dc_request_drop(request);
}

/* The queue pair of an XRC or work queue's completion is not known here. */
static struct dc_request *find_in_any_shared_queue(const struct ibv_context *context, uint64_t id)
{
    DC_FOR_EACH_RECORD (struct dc_shared_queue, shared, &dc_verbs.shared_queues) {
        struct dc_request *request = NULL;
        if (shared->receives.context == context && (request = find(&shared->receives, id, 0)))
            return request;
    }
    return NULL;
}

static struct dc_request *find_receive(const struct ibv_cq *cq, struct dc_pair *pair, uint64_t id)
{
    if (!pair)
        return find_in_any_shared_queue(cq->context, id);
    if (pair->shared)
        return find(dc_shared_queue_of(pair->shared, cq->context), id, 0);
    return pair->receive_cq == cq ? find(&pair->receives, id, 0) : NULL;
}

static void complete_receive(struct dc_request *request, const struct dc_pair *pair,
                             const struct ibv_wc *completion)
{
    /* A datagram's length counts the room for a routing header, even if none came. */
    bool lacks_header = pair && pair->is_datagram && !(completion->wc_flags & IBV_WC_GRH);
    /* A write with immediate data uses up a request, but puts its bytes elsewhere. */
    if (completion->status == IBV_WC_SUCCESS && completion->opcode != IBV_WC_RECV_RDMA_WITH_IMM)
        define(request, lacks_header ? sizeof(struct ibv_grh) : 0, completion->byte_len);
    dc_request_drop(request);
}

static struct dc_pair *guess_pair(const struct ibv_cq *cq, uint64_t id, bool is_receive)
{
    DC_FOR_EACH_RECORD (struct dc_pair, pair, &dc_verbs.pairs)
        if (is_receive ? pair->receive_cq == cq && find_receive(cq, pair, id)
                       : pair->send_cq == cq && find(&pair->sends, id, 0))
            return pair;
    return NULL;
}

static bool is_receive(enum ibv_wc_opcode opcode)
{
    return opcode == IBV_WC_RECV || opcode == IBV_WC_RECV_RDMA_WITH_IMM ||
           opcode == IBV_WC_TM_NO_TAG || opcode == IBV_WC_TM_RECV;
}

void dc_complete(const struct ibv_cq *cq, const struct ibv_wc *completion, bool names_pair)
{
    /* A failed completion has no opcode. */
    bool failed = completion->status != IBV_WC_SUCCESS;
    bool may_be_receive = failed || is_receive(completion->opcode);
    struct dc_pair *pair = names_pair
                               ? dc_record_find(&dc_verbs.pairs, cq->context, completion->qp_num)
                               : guess_pair(cq, completion->wr_id, may_be_receive);
    struct dc_request *receive = may_be_receive ? find_receive(cq, pair, completion->wr_id) : NULL;
    if (receive)
        complete_receive(receive, pair, completion);
    if (!pair)
        return;
    pair->is_stopped |= failed;
    if (!failed && may_be_receive)
        pair->last_answered = dc_verbs.last_serial;
    else if (!receive && pair->send_cq == cq)
        complete_send(&pair->sends, completion);
}
