/* The requests in a queue, and their buffers. */
#include "state.h"

/* More than adapters hold. A queue grows so long only if its completions go unseen. */
#define LONGEST_QUEUE (1 << 17)

static void append(struct dc_queue *queue, struct dc_request *request)
{
    if (queue->length == LONGEST_QUEUE)
        dc_request_drop(TAILQ_FIRST(&queue->requests));
    TAILQ_INSERT_TAIL(&queue->requests, request, in_queue);
    queue->length++;
    request->queue = queue;
}

static void take_out(struct dc_request *request)
{
    TAILQ_REMOVE(&request->queue->requests, request, in_queue);
    request->queue->length--;
}

struct dc_request *dc_request_add(struct dc_queue *queue, uint64_t id, enum dc_flow flow,
                                  unsigned flags)
{
    struct dc_request *request = dc_record_take(&dc_verbs.spare_requests, sizeof *request);
    STAILQ_INIT(&request->buffers);
    request->id = id;
    request->flow = flow;
    request->flags = flags;
    append(queue, request);
    return request;
}

struct dc_buffer *dc_request_add_buffer(struct dc_request *request, struct ibv_sge element)
{
    struct dc_buffer *buffer = dc_record_take(&dc_verbs.spare_buffers, sizeof *buffer);
    STAILQ_INSERT_TAIL(&request->buffers, buffer, in_request);
    buffer->request = request;
    buffer->size = element.length;
    buffer->key = element.lkey;
    const struct dc_region *region =
        dc_record_find(&dc_verbs.regions, request->queue->context, element.lkey);
    if (!region || !element.length)
        return buffer;
    /* The adapter refuses what lies outside the region. */
    uint64_t offset = element.addr - region->iova;
    if (offset < region->size && element.length <= region->size - offset) {
        buffer->address = region->start + (uintptr_t)offset;
        buffer->region_serial = region->serial;
    }
    return buffer;
}

void dc_request_post(struct dc_request *request, struct dc_queue *queue, uintptr_t caller)
{
    if (request->queue != queue) {
        take_out(request);
        append(queue, request);
    }
    request->serial = ++dc_verbs.last_serial;
    request->caller = caller;
    struct dc_buffer *buffer = NULL;
    STAILQ_FOREACH (buffer, &request->buffers, in_request)
        dc_loan_begin(buffer);
}

static bool fetches_into(const struct dc_request *request, const struct dc_buffer *sent)
{
    const struct dc_buffer *target = NULL;
    STAILQ_FOREACH (target, &request->buffers, in_request)
        if (target->address < sent->address + sent->size &&
            sent->address < target->address + target->size)
            return request->flow == DC_FLOW_FETCHED;
    return false;
}

bool dc_buffer_awaits_fetch(const struct dc_buffer *buffer)
{
    const struct dc_request *request = buffer->request;
    if (!(request->flags & IBV_SEND_FENCE))
        return false;
    while ((request = TAILQ_PREV(request, dc_request_list, in_queue)))
        if (fetches_into(request, buffer))
            return true;
    return false;
}

void dc_request_drop(struct dc_request *request)
{
    for (struct dc_buffer *buffer = NULL; (buffer = STAILQ_FIRST(&request->buffers));) {
        STAILQ_REMOVE_HEAD(&request->buffers, in_request);
        dc_loan_end(buffer);
        dc_record_give_back(&dc_verbs.spare_buffers, buffer);
    }
    take_out(request);
    dc_record_give_back(&dc_verbs.spare_requests, request);
}

void dc_queue_clear(struct dc_queue *queue)
{
    while (queue->length)
        dc_request_drop(TAILQ_FIRST(&queue->requests));
}

void dc_queue_retract(struct dc_queue *queue, uint32_t batch, uint32_t position)
{
    struct dc_request *request = TAILQ_LAST(&queue->requests, dc_request_list);
    for (bool is_done = false; request && !is_done;) {
        struct dc_request *earlier = TAILQ_PREV(request, dc_request_list, in_queue);
        if (request->batch == batch) {
            is_done = request->position <= position;
            if (request->position >= position)
                dc_request_drop(request);
        }
        request = earlier;
    }
}
