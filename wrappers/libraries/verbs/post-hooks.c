/*
 * Notes work requests, and checks their registered buffers. They are noted before the call, since
 * another thread may poll their completions before it returns.
 */
#include "parameters.h"
#include "state.h"

#include "runtime/blocks/block.h"
#include "wrappers/backend/backend.h"

/* More than adapters take. These also end a walk through unset counts and circular lists. */
#define MAX_BUFFERS 64
#define MAX_BATCH (1 << 16)

enum hook_state {
    QUEUE,
    BATCH
};

/* A send request starts like a receive request. */
_Static_assert(offsetof(struct ibv_send_wr, next) == offsetof(struct ibv_recv_wr, next) &&
                   offsetof(struct ibv_send_wr, sg_list) == offsetof(struct ibv_recv_wr, sg_list) &&
                   offsetof(struct ibv_send_wr, num_sge) == offsetof(struct ibv_recv_wr, num_sge),
               "one walk serves both");

/* Reports are made without the lock, from a copy. */
struct buffers_to_check {
    size_t count;
    struct {
        uintptr_t address;
        uint32_t size;
        bool is_read;
    } items[MAX_BUFFERS];
};

static enum dc_flow flow_of(const struct ibv_send_wr *request)
{
    switch (request->opcode) {
    case IBV_WR_SEND:
    case IBV_WR_SEND_WITH_IMM:
    case IBV_WR_SEND_WITH_INV:
    case IBV_WR_TSO:
    case IBV_WR_RDMA_WRITE:
    case IBV_WR_RDMA_WRITE_WITH_IMM:
        return request->send_flags & IBV_SEND_INLINE ? DC_FLOW_NONE : DC_FLOW_OUT;
    case IBV_WR_RDMA_READ:
    case IBV_WR_ATOMIC_CMP_AND_SWP:
    case IBV_WR_ATOMIC_FETCH_AND_ADD:
        return DC_FLOW_FETCHED;
    default:
        return DC_FLOW_NONE;
    }
}

static void add_buffers(struct dc_request *request, const struct ibv_sge *list, size_t count)
{
    if (request->flow && count <= MAX_BUFFERS &&
        dc_is_readable((uintptr_t)list, count * sizeof *list))
        for (size_t i = 0; i < count; i++)
            dc_request_add_buffer(request, list[i]);
}

static void post(struct defcheck_call *call, struct dc_request *request, struct dc_queue *queue,
                 uint32_t position, struct buffers_to_check *buffers)
{
    uintptr_t *state = dc_hook_state(call);
    if (!position) {
        state[QUEUE] = (uintptr_t)queue;
        state[BATCH] = ++dc_verbs.last_batch;
    }
    request->batch = (uint32_t)state[BATCH];
    request->position = position;
    dc_request_post(request, queue, dc_hook_caller(call));

    const struct dc_buffer *buffer = NULL;
    buffers->count = 0;
    STAILQ_FOREACH (buffer, &request->buffers, in_request) {
        buffers->items[buffers->count].address = buffer->address;
        buffers->items[buffers->count].size = buffer->size;
        buffers->items[buffers->count++].is_read =
            request->flow == DC_FLOW_OUT && !dc_buffer_awaits_fetch(buffer);
    }
}

static void report_missing(struct defcheck_call *call, const struct defcheck_place *bytes)
{
    call->host->will_write(call, bytes, NULL, 0, DEFCHECK_ALL);
    dc_block_note_reported_write(bytes->address, bytes->size);
}

static void check(struct defcheck_call *call, uint32_t position,
                  const struct buffers_to_check *buffers)
{
    const struct defcheck_place list = {.name = "wr", .index = DEFCHECK_NO_INDEX};
    const struct defcheck_place request = {.parent = &list, .index = position};
    const struct defcheck_place elements = {.parent = &request, .name = "sg_list"};
    for (size_t i = 0; i < buffers->count; i++) {
        const struct defcheck_place element = {.parent = &elements, .index = i};
        struct defcheck_place bytes;
        if (!call->host->enter(call, &bytes, &element, "addr", buffers->items[i].address,
                               buffers->items[i].size))
            continue;
        if (buffers->items[i].is_read)
            call->host->reads(call, &bytes, NULL, 0, DEFCHECK_ALL);
        /* A pool may well call a buffer NOACCESS for as long as it is the adapter's. */
        else if (!dc_backend_exists(bytes.address, bytes.size))
            report_missing(call, &bytes);
    }
}

static bool is_readable(const struct ibv_recv_wr *request, bool is_send)
{
    size_t size = is_send ? offsetof(struct ibv_send_wr, imm_data) : sizeof *request;
    return request && dc_is_readable((uintptr_t)request, size);
}

typedef struct dc_queue *queue_finder(const void *object);

static struct dc_queue *sends_of(const void *pair)
{
    return &dc_pair_of(pair)->sends;
}

static struct dc_queue *receives_of(const void *pair)
{
    return &dc_pair_of(pair)->receives;
}

/* A work queue starts with its context too. */
static struct dc_queue *shared_receives_of(const void *queue)
{
    return dc_shared_queue_of(queue, ((const struct ibv_srq *)queue)->context);
}

static void post_list(struct defcheck_call *call, const void *object, queue_finder *find_queue)
{
    bool is_send = find_queue == sends_of;
    const struct ibv_recv_wr *item = dc_pointer_parameter(call, 1);
    for (uint32_t position = 0; object && position < MAX_BATCH && is_readable(item, is_send);
         position++, item = item->next) {
        const struct ibv_send_wr *send = (const struct ibv_send_wr *)item;
        struct buffers_to_check buffers;
        dc_lock(&dc_verbs_lock);
        struct dc_queue *queue = find_queue(object);
        struct dc_request *request =
            is_send ? dc_request_add(queue, send->wr_id, flow_of(send), send->send_flags)
                    : dc_request_add(queue, item->wr_id, DC_FLOW_RECEIVED, 0);
        add_buffers(request, item->sg_list, (size_t)item->num_sge);
        post(call, request, queue, position, &buffers);
        dc_unlock(&dc_verbs_lock);
        check(call, position, &buffers);
    }
}

DC_HOOK(dc_verbs_posting_sends)
{
    post_list(call, DC_OBJECT(struct ibv_qp, call, 0), sends_of);
}

DC_HOOK(dc_verbs_posting_receives)
{
    post_list(call, DC_OBJECT(struct ibv_qp, call, 0), receives_of);
}

DC_HOOK(dc_verbs_posting_shared)
{
    post_list(call, DC_OBJECT(struct ibv_srq, call, 0), shared_receives_of);
}

static void retract(struct defcheck_call *call, uint32_t position)
{
    const uintptr_t *state = dc_hook_state(call);
    if (!state[QUEUE])
        return;
    dc_lock(&dc_verbs_lock);
    dc_queue_retract((struct dc_queue *)state[QUEUE], (uint32_t)state[BATCH], position);
    dc_unlock(&dc_verbs_lock);
}

/* Some providers name no request when they refuse them all. */
static uint32_t position_of_refused(struct defcheck_call *call)
{
    struct ibv_recv_wr *const *refused = DC_OBJECT(struct ibv_recv_wr *, call, 2);
    const struct ibv_recv_wr *item = dc_pointer_parameter(call, 1);
    for (uint32_t position = 0; refused && position < MAX_BATCH && is_readable(item, false);
         position++, item = item->next)
        if (item == *refused)
            return position;
    return 0;
}

DC_HOOK(dc_verbs_posted)
{
    if (!call->wrote)
        retract(call, position_of_refused(call));
}

/* It has no buffer, but it has a completion. */
DC_HOOK(dc_verbs_binding_window)
{
    const struct ibv_qp *pair = DC_OBJECT(struct ibv_qp, call, 0);
    const struct ibv_mw_bind *binding = DC_OBJECT(struct ibv_mw_bind, call, 2);
    if (!pair || !binding)
        return;
    dc_lock(&dc_verbs_lock);
    dc_request_add(sends_of(pair), binding->wr_id, DC_FLOW_NONE, binding->send_flags);
    dc_unlock(&dc_verbs_lock);
}

/* The ibv_wr_ functions. Their buffers may be filled at any time before ibv_wr_complete. */

static struct dc_queue *built_of(const struct ibv_qp_ex *pair)
{
    return &dc_pair_of(&pair->qp_base)->built;
}

static void build(struct defcheck_call *call, enum dc_flow flow)
{
    const struct ibv_qp_ex *pair = dc_pointer_parameter(call, 0);
    dc_lock(&dc_verbs_lock);
    dc_request_add(built_of(pair), pair->wr_id, flow, pair->wr_flags);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_building_send)
{
    build(call, DC_FLOW_OUT);
}

DC_HOOK(dc_verbs_building_fetch)
{
    build(call, DC_FLOW_FETCHED);
}

DC_HOOK(dc_verbs_building_other)
{
    build(call, DC_FLOW_NONE);
}

static void set_buffers(struct defcheck_call *call, const struct ibv_sge *list, size_t count)
{
    dc_lock(&dc_verbs_lock);
    struct dc_queue *built = built_of(dc_pointer_parameter(call, 0));
    struct dc_request *request = TAILQ_LAST(&built->requests, dc_request_list);
    /* A second list belongs to a request that one of a provider's own functions started. */
    if (request && STAILQ_EMPTY(&request->buffers))
        add_buffers(request, list, count);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_setting_buffer)
{
    set_buffers(call,
                &(struct ibv_sge){.lkey = (uint32_t)dc_parameter(call, 1),
                                  .addr = (uint64_t)dc_parameter(call, 2),
                                  .length = (uint32_t)dc_parameter(call, 3)},
                1);
}

DC_HOOK(dc_verbs_setting_buffers)
{
    set_buffers(call, dc_pointer_parameter(call, 2), (size_t)dc_parameter(call, 1));
}

DC_HOOK(dc_verbs_posting_built)
{
    for (uint32_t position = 0;; position++) {
        struct buffers_to_check buffers;
        dc_lock(&dc_verbs_lock);
        struct dc_queue *built = built_of(dc_pointer_parameter(call, 0));
        struct dc_request *request = TAILQ_FIRST(&built->requests);
        if (request)
            post(call, request, &built->pair->sends, position, &buffers);
        dc_unlock(&dc_verbs_lock);
        if (!request)
            return;
        check(call, position, &buffers);
    }
}

DC_HOOK(dc_verbs_posted_built)
{
    if (!call->wrote)
        retract(call, 0);
}

DC_HOOK(dc_verbs_dropping_built)
{
    dc_lock(&dc_verbs_lock);
    dc_queue_clear(built_of(dc_pointer_parameter(call, 0)));
    dc_unlock(&dc_verbs_lock);
}
