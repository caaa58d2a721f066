# libibverbs: queues and addresses. From rdma-core's libibverbs/verbs.c and cmd*.c.
# A `..._context` is opaque to the library.
include <infiniband/verbs.h>
library "libibverbs.so.1"

function ibv_create_cq(context, cqe, cq_context, channel, comp_vector) after dc_verbs_made_cq { ignore cq_context }
function ibv_create_cq_ex(context, cq_attr -> ignore struct ibv_cq_init_attr_ex {
    in cqe, channel, comp_vector, wc_flags, comp_mask
    if comp_mask & IBV_CQ_INIT_ATTR_MASK_FLAGS { in flags }
    if comp_mask & IBV_CQ_INIT_ATTR_MASK_PD { in parent_domain }
}) through struct verbs_context.create_cq_ex after dc_verbs_made_extended_cq
function ibv_modify_cq(cq, attr -> ignore struct ibv_modify_cq_attr {
    in attr_mask
    if attr_mask & IBV_CQ_ATTR_MODERATE { in moderate }
}) through struct verbs_context.modify_cq
function ibv_destroy_cq(cq) after dc_verbs_destroyed_cq
function ibv_get_cq_event(channel, cq -> out ptr, cq_context -> out ptr) succeeds ret == 0

# The manual says that srq_limit plays no part in creation.
shape shared_queue_sizes = struct ibv_srq_attr { inout max_wr, max_sge; ignore srq_limit }
shape new_shared_queue = ignore struct ibv_srq_init_attr { attr: shared_queue_sizes }
shape new_extended_shared_queue = ignore struct ibv_srq_init_attr_ex {
    attr: shared_queue_sizes
    in comp_mask
    if comp_mask & IBV_SRQ_INIT_ATTR_TYPE { in srq_type }
    if comp_mask & IBV_SRQ_INIT_ATTR_PD { in pd }
    if comp_mask & IBV_SRQ_INIT_ATTR_XRCD && srq_type == IBV_SRQT_XRC { in xrcd }
    if comp_mask & IBV_SRQ_INIT_ATTR_CQ { in cq }
    if comp_mask & IBV_SRQ_INIT_ATTR_TM { in tm_cap }
}

function ibv_create_srq(pd, srq_init_attr -> new_shared_queue)
function ibv_create_srq_ex(context, srq_init_attr_ex -> new_extended_shared_queue) through struct verbs_context.create_srq_ex
function ibv_modify_srq(srq, srq_attr -> ignore struct ibv_srq_attr {
    if srq_attr_mask & IBV_SRQ_MAX_WR { in max_wr }
    if srq_attr_mask & IBV_SRQ_LIMIT { in srq_limit }
}, srq_attr_mask)
function ibv_query_srq(srq, srq_attr -> out struct ibv_srq_attr) succeeds ret == 0
function ibv_get_srq_num(srq, srq_num -> out u32) succeeds ret == 0 through struct verbs_context.get_srq_num
function ibv_destroy_srq(srq) before dc_verbs_destroying_shared_queue

function ibv_create_wq(context, wq_init_attr -> ignore struct ibv_wq_init_attr {
    in wq_type, pd, cq, comp_mask
    inout max_wr, max_sge
    if comp_mask & IBV_WQ_INIT_ATTR_FLAGS { in create_flags }
}) through struct verbs_context.create_wq after dc_verbs_made_work_queue
function ibv_modify_wq(wq, wq_attr -> ignore struct ibv_wq_attr {
    in attr_mask
    if attr_mask & IBV_WQ_ATTR_STATE { in wq_state }
    if attr_mask & IBV_WQ_ATTR_CURR_STATE { in curr_wq_state }
    if attr_mask & IBV_WQ_ATTR_FLAGS { in flags, flags_mask }
}) through struct verbs_context.modify_wq
function ibv_destroy_wq(wq) through struct verbs_context.destroy_wq before dc_verbs_destroying_shared_queue
function ibv_create_rwq_ind_table(context, init_attr -> struct ibv_rwq_ind_table_init_attr {
    in log_ind_tbl_size, comp_mask
    ind_tbl -> in ptr[1 << (log_ind_tbl_size & 31)]
}) through struct verbs_context.create_rwq_ind_table

const sends(qp_type) = qp_type != IBV_QPT_XRC_RECV
const receives(qp_type) = sends(qp_type) && qp_type != IBV_QPT_XRC_SEND

shape capacities(is_sender, has_receive_queue) = out struct ibv_qp_cap {
    if is_sender { in max_send_wr, max_send_sge, max_inline_data }
    if has_receive_queue { in max_recv_wr, max_recv_sge }
}

# librdmacm may supply the type, and a shared queue in place of a null one.
shape new_pair(kind, gets_shared_queue) = ignore struct ibv_qp_init_attr {
    if sends(kind) { in send_cq, sq_sig_all }
    if receives(kind) { in recv_cq }
    in srq
    cap: capacities(sends(kind), receives(kind) && !srq && !gets_shared_queue)
}
shape new_typed_pair(gets_shared_queue) = ignore struct ibv_qp_init_attr {
    in qp_type
    self: new_pair(qp_type, gets_shared_queue)
}
shape new_extended_pair(gets_shared_queue) = ignore struct ibv_qp_init_attr_ex {
    in comp_mask
    if comp_mask & IBV_QP_INIT_ATTR_IND_TABLE {
        in qp_type, rwq_ind_tbl, recv_cq, srq, cap.max_send_wr, cap.max_recv_wr, cap.max_recv_sge
    } else {
        self: new_typed_pair(gets_shared_queue)
    }
    if comp_mask & IBV_QP_INIT_ATTR_PD && sends(qp_type) { in pd }
    if comp_mask & IBV_QP_INIT_ATTR_XRCD && !sends(qp_type) { in xrcd }
    if comp_mask & IBV_QP_INIT_ATTR_CREATE_FLAGS {
        in create_flags
        if create_flags & IBV_QP_CREATE_SOURCE_QPN { in source_qpn }
    }
    if comp_mask & IBV_QP_INIT_ATTR_MAX_TSO_HEADER { in max_tso_header }
    if comp_mask & IBV_QP_INIT_ATTR_RX_HASH {
        rx_hash_conf { rx_hash_key -> in byte[rx_hash_key_len]; in * }
    }
    if comp_mask & IBV_QP_INIT_ATTR_SEND_OPS_FLAGS { in send_ops_flags }
}

function ibv_create_qp(pd, qp_init_attr -> new_typed_pair(false)) after dc_verbs_made_pair
function ibv_create_qp_ex(context, qp_init_attr_ex -> new_extended_pair(false)) through struct verbs_context.create_qp_ex after dc_verbs_made_pair
function ibv_open_qp(context, qp_open_attr -> ignore struct ibv_qp_open_attr {
    in comp_mask
    if comp_mask & IBV_QP_OPEN_ATTR_NUM { in qp_num }
    if comp_mask & IBV_QP_OPEN_ATTR_XRCD { in xrcd }
    if comp_mask & IBV_QP_OPEN_ATTR_TYPE { in qp_type }
}) through struct verbs_context.open_qp
function ibv_qp_to_qp_ex(qp) after dc_verbs_extended_pair
function ibv_destroy_qp(qp) before dc_verbs_destroying_pair

# RoCE has no local identifiers, and its routes are always global.
shape route = ignore struct ibv_ah_attr {
    in sl, static_rate, is_global, port_num
    if is_global {
        grh { dgid: in byte[16]; in * }
    } else {
        in dlid, src_path_bits
    }
}

function ibv_modify_qp(qp, attr -> ignore struct ibv_qp_attr {
    if attr_mask & IBV_QP_STATE { in qp_state }
    if attr_mask & IBV_QP_CUR_STATE { in cur_qp_state }
    if attr_mask & IBV_QP_EN_SQD_ASYNC_NOTIFY { in en_sqd_async_notify }
    if attr_mask & IBV_QP_ACCESS_FLAGS { in qp_access_flags }
    if attr_mask & IBV_QP_PKEY_INDEX { in pkey_index }
    if attr_mask & IBV_QP_PORT { in port_num }
    if attr_mask & IBV_QP_QKEY { in qkey }
    if attr_mask & IBV_QP_AV { ah_attr: route }
    if attr_mask & IBV_QP_PATH_MTU { in path_mtu }
    if attr_mask & IBV_QP_TIMEOUT { in timeout }
    if attr_mask & IBV_QP_RETRY_CNT { in retry_cnt }
    if attr_mask & IBV_QP_RNR_RETRY { in rnr_retry }
    if attr_mask & IBV_QP_RQ_PSN { in rq_psn }
    if attr_mask & IBV_QP_MAX_QP_RD_ATOMIC { in max_rd_atomic }
    if attr_mask & IBV_QP_ALT_PATH {
        alt_ah_attr: route
        in alt_pkey_index, alt_port_num, alt_timeout
    }
    if attr_mask & IBV_QP_MIN_RNR_TIMER { in min_rnr_timer }
    if attr_mask & IBV_QP_SQ_PSN { in sq_psn }
    if attr_mask & IBV_QP_MAX_DEST_RD_ATOMIC { in max_dest_rd_atomic }
    if attr_mask & IBV_QP_PATH_MIG_STATE { in path_mig_state }
    if attr_mask & IBV_QP_DEST_QPN { in dest_qp_num }
    if attr_mask & IBV_QP_RATE_LIMIT { in rate_limit }
}, attr_mask) succeeds ret == 0 after dc_verbs_modified_pair
function ibv_modify_qp_rate_limit(qp, attr -> in struct ibv_qp_rate_limit_attr) through struct verbs_context.modify_qp_rate_limit

# The library fills in every attribute but the last, whatever the mask.
function ibv_query_qp(qp, attr -> out byte[offsetof(struct ibv_qp_attr, rate_limit)], attr_mask,
    init_attr -> out struct ibv_qp_init_attr) succeeds ret == 0
function ibv_set_ece(qp, ece -> inout struct ibv_ece) succeeds ret == 0
function ibv_query_ece(qp, ece -> struct ibv_ece { out vendor_id, options; ignore comp_mask }) succeeds ret == 0

function ibv_create_ah(pd, attr -> route)
function ibv_attach_mcast, ibv_detach_mcast(qp, gid -> in byte[sizeof(union ibv_gid)], lid)
function ibv_resolve_eth_l2_from_gid(context, attr -> ignore struct ibv_ah_attr {
    in port_num, grh.sgid_index
    grh.dgid: in byte[16]
}, eth_mac -> out byte[ETHERNET_LL_SIZE], vid -> out u16) succeeds ret == 0

shape sender = ignore struct ibv_wc {
    in wc_flags, sl
    if !(wc_flags & IBV_WC_GRH) { in slid, dlid_path_bits }
}

# An IPv4 header fills only the second half.
shape routing_header(wc) = struct ibv_grh {
    if view(struct ibv_wc, wc).wc_flags & IBV_WC_GRH { dgid: in byte[16] }
    ignore *
}

function ibv_init_ah_from_wc(context, port_num, wc -> sender, grh -> routing_header(wc),
    ah_attr -> out struct ibv_ah_attr) succeeds ret == 0
function ibv_create_ah_from_wc(pd, wc -> sender, grh -> routing_header(wc), port_num)
