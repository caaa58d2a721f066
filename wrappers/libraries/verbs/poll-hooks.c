/* Passes on the completions that the program polls. */
#include "parameters.h"
#include "state.h"

#include "runtime/instrumented/arguments.h"
#include "runtime/modules/modules.h"
#include "runtime/requests/marks.h"
#include "runtime/shadow/origin.h"

static dc_origin_id origin_of_invalid_fields(void)
{
    static _Atomic dc_origin_id origin;
    if (!origin)
        origin = dc_origin_of_cause("a failed work completion, which has only wr_id, status, "
                                    "vendor_err and qp_num");
    return origin;
}

/* Their values stay, because programs print them. */
static void undefine_invalid_fields(struct defcheck_call *call, const struct ibv_wc *completion)
{
    static const struct {
        size_t start, end;
    } fields[] = {
        {offsetof(struct ibv_wc, opcode), offsetof(struct ibv_wc, vendor_err)},
        {offsetof(struct ibv_wc, byte_len), offsetof(struct ibv_wc, qp_num)},
        {offsetof(struct ibv_wc, src_qp), sizeof(struct ibv_wc)},
    };
    struct dc_requester requester = {origin_of_invalid_fields(),
                                     dc_is_checked_code(dc_hook_caller(call))};
    for (size_t i = 0; i < DC_COUNT(fields); i++)
        dc_request_undefined((uintptr_t)completion + fields[i].start,
                             fields[i].end - fields[i].start, requester);
}

DC_HOOK(dc_verbs_polled)
{
    if (call->function_result <= 0)
        return;
    const struct ibv_wc *completions = dc_pointer_parameter(call, 2);
    dc_lock(&dc_verbs_lock);
    for (int i = 0; i < call->function_result; i++)
        dc_complete(dc_pointer_parameter(call, 0), &completions[i], true);
    dc_unlock(&dc_verbs_lock);
    for (int i = 0; i < call->function_result; i++)
        if (completions[i].status != IBV_WC_SUCCESS)
            undefine_invalid_fields(call, &completions[i]);
}

/* A provider has readers only for the fields that the program asked for. */
#define READ_FIELD(cq, reader, otherwise) \
    ((cq)->reader ? ((__typeof__((cq)->reader))dc_unwrapped((cq)->reader))(cq) : (otherwise))

DC_HOOK(dc_verbs_polled_one)
{
    if (!call->wrote)
        return;
    struct ibv_cq_ex *cq = dc_pointer_parameter(call, 0);
    struct ibv_wc completion = {
        .wr_id = cq->wr_id, .status = cq->status, .qp_num = READ_FIELD(cq, read_qp_num, 0)};
    if (cq->status == IBV_WC_SUCCESS)
        completion.opcode = READ_FIELD(cq, read_opcode, IBV_WC_SEND);
    if (completion.opcode & IBV_WC_RECV) {
        completion.byte_len = READ_FIELD(cq, read_byte_len, UINT32_MAX);
        completion.wc_flags = READ_FIELD(cq, read_wc_flags, IBV_WC_GRH);
    }
    dc_lock(&dc_verbs_lock);
    dc_complete(ibv_cq_ex_to_cq(cq), &completion, cq->read_qp_num);
    dc_unlock(&dc_verbs_lock);
}

DC_HOOK(dc_verbs_read_field)
{
    const struct ibv_cq_ex *cq = dc_pointer_parameter(call, 0);
    if (cq->status != IBV_WC_SUCCESS && dc_is_checked_code(dc_hook_caller(call)))
        dc_give_undefined_result(dc_thunk_of(dc_frame_of(call)->binding),
                                 origin_of_invalid_fields());
}
