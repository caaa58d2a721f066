#include "slots.h"

#include "wrappers/libraries/hooks.h"

#define WRAP(slot, entry)                          \
    do {                                           \
        DC_DECLARE_FUNCTION(entry);                \
        dc_wrap_slot(&(slot), DC_FUNCTION(entry)); \
    } while (0)

/* The struct grows at its start, so an older library lacks the first members. */
#define WRAP_IF_PRESENT(member, entry)                                                 \
    do {                                                                               \
        if (extended->sz >= sizeof *extended - offsetof(struct verbs_context, member)) \
            WRAP(extended->member, entry);                                             \
    } while (0)

static void wrap_extended_context(struct verbs_context *extended)
{
    WRAP_IF_PRESENT(query_port, query_port);
    WRAP_IF_PRESENT(query_device_ex, query_device_ex);
    WRAP_IF_PRESENT(query_rt_values, ibv_query_rt_values_ex);
    WRAP_IF_PRESENT(ibv_create_flow, ibv_create_flow);
    WRAP_IF_PRESENT(advise_mr, ibv_advise_mr);
    WRAP_IF_PRESENT(read_counters, ibv_read_counters);
    WRAP_IF_PRESENT(attach_counters_point_flow, ibv_attach_counters_point_flow);
    WRAP_IF_PRESENT(create_counters, ibv_create_counters);
    WRAP_IF_PRESENT(alloc_dm, ibv_alloc_dm);
    WRAP_IF_PRESENT(modify_flow_action_esp, ibv_modify_flow_action_esp);
    WRAP_IF_PRESENT(create_flow_action_esp, ibv_create_flow_action_esp);
    WRAP_IF_PRESENT(modify_qp_rate_limit, ibv_modify_qp_rate_limit);
    WRAP_IF_PRESENT(alloc_parent_domain, ibv_alloc_parent_domain);
    WRAP_IF_PRESENT(alloc_td, ibv_alloc_td);
    WRAP_IF_PRESENT(modify_cq, ibv_modify_cq);
    WRAP_IF_PRESENT(post_srq_ops, ibv_post_srq_ops);
    WRAP_IF_PRESENT(create_rwq_ind_table, ibv_create_rwq_ind_table);
    WRAP_IF_PRESENT(destroy_wq, ibv_destroy_wq);
    WRAP_IF_PRESENT(modify_wq, ibv_modify_wq);
    WRAP_IF_PRESENT(create_wq, ibv_create_wq);
    WRAP_IF_PRESENT(create_cq_ex, ibv_create_cq_ex);
    WRAP_IF_PRESENT(open_qp, ibv_open_qp);
    WRAP_IF_PRESENT(create_qp_ex, ibv_create_qp_ex);
    WRAP_IF_PRESENT(get_srq_num, ibv_get_srq_num);
    WRAP_IF_PRESENT(create_srq_ex, ibv_create_srq_ex);
    WRAP_IF_PRESENT(open_xrcd, ibv_open_xrcd);
}

void dc_wrap_context(struct ibv_context *context)
{
    WRAP(context->ops.post_send, ibv_post_send);
    WRAP(context->ops.post_recv, ibv_post_recv);
    WRAP(context->ops.post_srq_recv, ibv_post_srq_recv);
    WRAP(context->ops.poll_cq, ibv_poll_cq);
    WRAP(context->ops.bind_mw, ibv_bind_mw);
    if (verbs_get_ctx(context))
        wrap_extended_context(verbs_get_ctx(context));
}

void dc_wrap_extended_pair(struct ibv_qp_ex *pair)
{
    WRAP(pair->wr_send, ibv_wr_send);
    WRAP(pair->wr_send_imm, ibv_wr_send_imm);
    WRAP(pair->wr_send_inv, ibv_wr_send_inv);
    WRAP(pair->wr_send_tso, ibv_wr_send_tso);
    WRAP(pair->wr_rdma_write, ibv_wr_rdma_write);
    WRAP(pair->wr_rdma_write_imm, ibv_wr_rdma_write_imm);
    WRAP(pair->wr_rdma_read, ibv_wr_rdma_read);
    WRAP(pair->wr_atomic_cmp_swp, ibv_wr_atomic_cmp_swp);
    WRAP(pair->wr_atomic_fetch_add, ibv_wr_atomic_fetch_add);
    WRAP(pair->wr_atomic_write, ibv_wr_atomic_write);
    WRAP(pair->wr_bind_mw, ibv_wr_bind_mw);
    WRAP(pair->wr_local_inv, ibv_wr_local_inv);
    WRAP(pair->wr_set_ud_addr, ibv_wr_set_ud_addr);
    WRAP(pair->wr_set_xrc_srqn, ibv_wr_set_xrc_srqn);
    WRAP(pair->wr_set_inline_data, ibv_wr_set_inline_data);
    WRAP(pair->wr_set_inline_data_list, ibv_wr_set_inline_data_list);
    WRAP(pair->wr_set_sge, ibv_wr_set_sge);
    WRAP(pair->wr_set_sge_list, ibv_wr_set_sge_list);
    WRAP(pair->wr_complete, ibv_wr_complete);
    WRAP(pair->wr_abort, ibv_wr_abort);
}

void dc_wrap_extended_cq(struct ibv_cq_ex *cq)
{
    WRAP(cq->start_poll, ibv_start_poll);
    WRAP(cq->next_poll, ibv_next_poll);
    WRAP(cq->read_opcode, ibv_wc_read_opcode);
    WRAP(cq->read_byte_len, ibv_wc_read_byte_len);
    WRAP(cq->read_imm_data, ibv_wc_read_imm_data);
    WRAP(cq->read_src_qp, ibv_wc_read_src_qp);
    WRAP(cq->read_wc_flags, ibv_wc_read_wc_flags);
    WRAP(cq->read_tm_info, ibv_wc_read_tm_info);
}

void dc_wrap_work_queue(struct ibv_wq *queue)
{
    WRAP(queue->post_recv, ibv_post_wq_recv);
}

void dc_wrap_device_memory(struct ibv_dm *memory)
{
    WRAP(memory->memcpy_to_dm, ibv_memcpy_to_dm);
    WRAP(memory->memcpy_from_dm, ibv_memcpy_from_dm);
}
