/* Follows the making, stopping and destroying of verbs objects. */
#include "parameters.h"
#include "slots.h"
#include "state.h"

#define WITH_LOCK(statement)       \
    do {                           \
        dc_lock(&dc_verbs_lock);   \
        statement;                 \
        dc_unlock(&dc_verbs_lock); \
    } while (0)

DC_HOOK(dc_verbs_opened)
{
    if (call->wrote)
        dc_wrap_context(dc_object_result(call));
}

DC_HOOK(dc_verbs_using_context)
{
    struct ibv_context *context = DC_OBJECT(struct ibv_context, call, 0);
    if (context)
        dc_wrap_context(context);
}

DC_HOOK(dc_verbs_closing)
{
    WITH_LOCK(dc_context_forget(dc_pointer_parameter(call, 0)));
}

DC_HOOK(dc_verbs_going_direct)
{
    (void)call;
    WITH_LOCK(dc_verbs.may_poll_unseen = true);
}

DC_HOOK(dc_verbs_made_device_memory)
{
    if (call->wrote)
        dc_wrap_device_memory(dc_object_result(call));
}

DC_HOOK(dc_verbs_made_cq)
{
    if (call->wrote)
        WITH_LOCK(dc_cq_follow(dc_object_result(call)));
}

DC_HOOK(dc_verbs_made_extended_cq)
{
    struct ibv_cq_ex *cq = dc_object_result(call);
    if (!cq)
        return;
    dc_wrap_extended_cq(cq);
    if (cq->read_qp_num)
        WITH_LOCK(dc_cq_follow(ibv_cq_ex_to_cq(cq)));
}

DC_HOOK(dc_verbs_destroyed_cq)
{
    WITH_LOCK(dc_cq_forget(dc_pointer_parameter(call, 0)));
}

DC_HOOK(dc_verbs_made_work_queue)
{
    if (call->wrote)
        dc_wrap_work_queue(dc_object_result(call));
}

DC_HOOK(dc_verbs_destroying_shared_queue)
{
    WITH_LOCK(dc_shared_queue_forget(dc_pointer_parameter(call, 0)));
}

/* An XRC target has no queues of its own, and several objects may share its number. */
static bool has_queues(const struct ibv_qp *pair)
{
    return pair && pair->qp_type != IBV_QPT_XRC_RECV;
}

DC_HOOK(dc_verbs_made_pair)
{
    const struct ibv_qp *pair = dc_object_result(call);
    if (has_queues(pair))
        WITH_LOCK(dc_pair_of(pair));
}

DC_HOOK(dc_verbs_extended_pair)
{
    struct ibv_qp_ex *extended = dc_object_result(call);
    if (!extended)
        return;
    dc_lock(&dc_verbs_lock);
    struct dc_pair *pair = dc_pair_of(&extended->qp_base);
    /* Some programs ask for the extended queue pair before each request. */
    if (!pair->is_extended)
        dc_wrap_extended_pair(extended);
    pair->is_extended = true;
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_destroying_pair)
{
    const struct ibv_qp *pair = DC_OBJECT(struct ibv_qp, call, 0);
    if (pair)
        WITH_LOCK(dc_pair_forget(pair));
}

DC_HOOK(dc_verbs_modified_pair)
{
    struct ibv_qp *object = dc_pointer_parameter(call, 0);
    if (!call->wrote || !(dc_parameter(call, 2) & IBV_QP_STATE) || !has_queues(object))
        return;
    dc_lock(&dc_verbs_lock);
    struct dc_pair *pair = dc_pair_of(object);
    if (object->state == IBV_QPS_RESET) {
        dc_queue_clear(&pair->sends);
        dc_queue_clear(&pair->receives);
    }
    /* On iWARP, draining the send queue is how a connection is closed. */
    pair->is_stopped = object->state == IBV_QPS_ERR || object->state == IBV_QPS_SQD;
    /* mlx5 changes its functions with the state. */
    if (pair->is_extended)
        dc_wrap_extended_pair((struct ibv_qp_ex *)object);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_got_event)
{
    const struct ibv_async_event *event = dc_pointer_parameter(call, 1);
    if (!call->wrote)
        return;
    switch (event->event_type) {
    case IBV_EVENT_QP_FATAL:
    case IBV_EVENT_QP_REQ_ERR:
    case IBV_EVENT_QP_ACCESS_ERR:
    case IBV_EVENT_QP_LAST_WQE_REACHED:
        if (has_queues(event->element.qp))
            WITH_LOCK(dc_pair_of(event->element.qp)->is_stopped = true);
        break;
    case IBV_EVENT_DEVICE_FATAL:
        WITH_LOCK(dc_context_forget(dc_pointer_parameter(call, 0)));
        break;
    default:
        break;
    }
}
