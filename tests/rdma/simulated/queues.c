/* Commands whose inputs depend on a mask, a type or an opcode. */
#include "verbs.h"

#define UNDER_BIT(request, bit, field)                                \
    ((request)->attr_mask = 1U << (bit), READS_FIELD(request, field), \
     (request)->attr_mask = ~(request)->attr_mask, IGNORES((request)->field))

static void queue_pair_attributes(void)
{
    struct ib_uverbs_modify_qp *request = VERB(MODIFY_QP, SIZE(modify_qp));
    SEND();
    UNDER_BIT(request, 0, qp_state);
    UNDER_BIT(request, 1, cur_qp_state);
    UNDER_BIT(request, 2, en_sqd_async_notify);
    UNDER_BIT(request, 3, qp_access_flags);
    UNDER_BIT(request, 4, pkey_index);
    UNDER_BIT(request, 5, port_num);
    UNDER_BIT(request, 6, qkey);
    UNDER_BIT(request, 7, dest.dlid);
    UNDER_BIT(request, 8, path_mtu);
    UNDER_BIT(request, 9, timeout);
    UNDER_BIT(request, 10, retry_cnt);
    UNDER_BIT(request, 11, rnr_retry);
    UNDER_BIT(request, 12, rq_psn);
    UNDER_BIT(request, 13, max_rd_atomic);
    UNDER_BIT(request, 14, alt_timeout);
    UNDER_BIT(request, 14, alt_dest.sl);
    UNDER_BIT(request, 15, min_rnr_timer);
    UNDER_BIT(request, 16, sq_psn);
    UNDER_BIT(request, 17, max_dest_rd_atomic);
    UNDER_BIT(request, 18, path_mig_state);
    UNDER_BIT(request, 20, dest_qp_num);
    IGNORES(request->dest.dgid);
    request->dest.is_global = 1;
    READS_FIELD(request, dest.dgid);

    struct ib_uverbs_ex_modify_qp *longer =
        EXTENDED_VERB(MODIFY_QP, SIZE(ex_modify_qp), SIZE(ex_modify_qp_resp));
    SEND();
    IGNORES(longer->rate_limit);
    longer->base.attr_mask = 1U << 25 | 1;
    READS_FIELD(longer, rate_limit);
    READS_FIELD(longer, base.qp_state);
}

static void queue_pair_kinds(void)
{
    struct ib_uverbs_create_qp *request = VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp));
    request->qp_type = IB_UVERBS_QPT_RC;
    SEND();
    READS_FIELD(request, max_recv_wr);
    IGNORES(request->srq_handle);
    IGNORES(request->user_handle);
    request->is_srq = 1;
    READS_FIELD(request, srq_handle);
    IGNORES(request->max_recv_wr);
    request->qp_type = IB_UVERBS_QPT_XRC_TGT;
    IGNORES(request->send_cq_handle);

    struct ib_uverbs_attach_mcast *group = VERB(ATTACH_MCAST, SIZE(attach_mcast));
    SEND();
    READS_FIELD(group, gid);
    group = VERB(DETACH_MCAST, SIZE(detach_mcast));
    SEND();
    READS_FIELD(group, mlid);
    IGNORES(group->reserved);
}

static void address_handles(void)
{
    struct ib_uverbs_create_ah *request = VERB(CREATE_AH, SIZE(create_ah), SIZE(create_ah_resp));
    SEND();
    READS_FIELD(request, attr.dlid);
    IGNORES(request->reserved);
    IGNORES(request->attr.grh);
    request->attr.is_global = 1;
    READS_FIELD(request, attr.grh.hop_limit);
    IGNORES(request->attr.grh.reserved);
}

static void receive_queues(void)
{
    struct ib_uverbs_modify_srq *shared = VERB(MODIFY_SRQ, SIZE(modify_srq));
    SEND();
    UNDER_BIT(shared, 0, max_wr);
    UNDER_BIT(shared, 1, srq_limit);

    struct ib_uverbs_ex_modify_wq *work = EXTENDED_VERB(MODIFY_WQ, SIZE(ex_modify_wq));
    SEND();
    UNDER_BIT(work, 0, wq_state);
    UNDER_BIT(work, 1, curr_wq_state);
    UNDER_BIT(work, 2, flags_mask);

    struct ib_uverbs_create_xsrq *typed =
        VERB(CREATE_XSRQ, SIZE(create_xsrq), SIZE(create_srq_resp));
    SEND();
    IGNORES(typed->cq_handle);
    typed->srq_type = IB_UVERBS_SRQT_XRC;
    READS_FIELD(typed, xrcd_handle);
    IGNORES(typed->max_num_tags);
}

static long refuse_second_request(void *argument)
{
    REPLY(*(uint32_t *)verb.answer, 2);
    return -ENOMEM;
}

static void work_requests(void)
{
    struct ib_uverbs_post_send *send =
        VERB(POST_SEND, SIZE(post_send) + 2 * SIZE(send_wr) + SIZE(sge), SIZE(post_send_resp));
    send->wr_count = 2;
    send->sge_count = 1;
    send->wqe_size = SIZE(send_wr);
    send->send_wr[0].opcode = IB_UVERBS_WR_SEND;
    send->send_wr[1].opcode = IB_UVERBS_WR_RDMA_WRITE;
    SEND_TO(refuse_second_request);
    IGNORES(send->send_wr[0].wr);
    IGNORES(send->send_wr[1].ex);
    IGNORES(send->send_wr[1].wr_id);
    READS_FIELD(send, send_wr[1].wr.rdma.rkey);
    READS(((struct ib_uverbs_sge *)&send->send_wr[2])->lkey, ".sg_list[0].lkey");

    struct ib_uverbs_post_recv *receive =
        VERB(POST_RECV, SIZE(post_recv) + SIZE(recv_wr), SIZE(post_recv_resp));
    receive->wr_count = 1;
    receive->wqe_size = SIZE(recv_wr);
    SEND();
    READS_FIELD(receive, recv_wr[0].num_sge);

    struct ib_uverbs_post_srq_recv *shared =
        VERB(POST_SRQ_RECV, SIZE(post_srq_recv) + SIZE(recv_wr), SIZE(post_srq_recv_resp));
    shared->wr_count = 1;
    shared->wqe_size = SIZE(recv_wr);
    SEND();
    READS_FIELD(shared, recv[0].num_sge);
}

static long one_completion(void *argument)
{
    struct ib_uverbs_poll_cq_resp *response = verb.answer;
    REPLY(response->count, 1);
    REPLY(response->wc[0], .wr_id = 9);
    return 0;
}

static void completions(void)
{
    struct ib_uverbs_poll_cq *poll =
        VERB(POLL_CQ, SIZE(poll_cq), SIZE(poll_cq_resp) + 3 * SIZE(wc));
    struct ib_uverbs_poll_cq_resp *response = verb.answer;
    poll->ne = 3;
    SEND_TO(one_completion);
    LEAVES(response->wc[1]);
    NEEDS(response->wc[2], ".response.wc");

    struct ib_uverbs_req_notify_cq *notify = VERB(REQ_NOTIFY_CQ, SIZE(req_notify_cq));
    SEND();
    READS_FIELD(notify, solicited_only);
    struct ib_uverbs_resize_cq *resize = VERB(RESIZE_CQ, SIZE(resize_cq), SIZE(resize_cq_resp));
    SEND();
    READS_FIELD(resize, cqe);
    struct ib_uverbs_ex_modify_cq *moderate = EXTENDED_VERB(MODIFY_CQ, SIZE(ex_modify_cq));
    SEND();
    READS_FIELD(moderate, attr.cq_period);
}

void run_scenarios(void)
{
    use_adapter("rxe");
    by_both_carriers(queue_pair_attributes);
    by_both_carriers(queue_pair_kinds);
    by_both_carriers(address_handles);
    by_both_carriers(receive_queues);
    by_both_carriers(work_requests);
    by_both_carriers(completions);
}
