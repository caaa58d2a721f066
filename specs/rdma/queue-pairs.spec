# Requests about queue pairs and their addresses: drivers/infiniband/core/uverbs_cmd.c.
include <rdma/ib_user_ioctl_verbs.h>

# The bits of attr_mask and create_flags are in the kernel's private include/rdma/ib_verbs.h.
const IB_QP_STATE = 1 << 0
const IB_QP_CUR_STATE = 1 << 1
const IB_QP_EN_SQD_ASYNC_NOTIFY = 1 << 2
const IB_QP_ACCESS_FLAGS = 1 << 3
const IB_QP_PKEY_INDEX = 1 << 4
const IB_QP_PORT = 1 << 5
const IB_QP_QKEY = 1 << 6
const IB_QP_AV = 1 << 7
const IB_QP_PATH_MTU = 1 << 8
const IB_QP_TIMEOUT = 1 << 9
const IB_QP_RETRY_CNT = 1 << 10
const IB_QP_RNR_RETRY = 1 << 11
const IB_QP_RQ_PSN = 1 << 12
const IB_QP_MAX_QP_RD_ATOMIC = 1 << 13
const IB_QP_ALT_PATH = 1 << 14
const IB_QP_MIN_RNR_TIMER = 1 << 15
const IB_QP_SQ_PSN = 1 << 16
const IB_QP_MAX_DEST_RD_ATOMIC = 1 << 17
const IB_QP_PATH_MIG_STATE = 1 << 18
const IB_QP_DEST_QPN = 1 << 20
const IB_QP_RATE_LIMIT = 1 << 25
const IB_QP_CREATE_SOURCE_QPN = 1 << 10

const sends(qp_type) = qp_type != IB_UVERBS_QPT_XRC_TGT
const receives(qp_type) = sends(qp_type) && qp_type != IB_UVERBS_QPT_XRC_INI

shape create_qp = struct ib_uverbs_create_qp {
    ignore response, user_handle, reserved
    in pd_handle, qp_type
    tail: in byte[]
    if sends(qp_type) { in send_cq_handle, max_send_wr, max_send_sge, max_inline_data, sq_sig_all }
    if receives(qp_type) {
        in recv_cq_handle, is_srq
        if is_srq { in srq_handle } else { in max_recv_wr, max_recv_sge }
    }
}

shape create_qp_extended = struct ib_uverbs_ex_create_qp {
    let has_table = comp_mask & IB_UVERBS_CREATE_QP_MASK_IND_TABLE
    ignore user_handle
    in pd_handle, qp_type, reserved, comp_mask, create_flags
    tail: in byte[]
    if has_table { in rwq_ind_tbl_handle }
    if create_flags & IB_QP_CREATE_SOURCE_QPN { in source_qpn }
    if sends(qp_type) {
        in max_send_wr
        if !has_table || max_send_wr {
            in send_cq_handle, max_send_sge, max_inline_data, sq_sig_all
        }
    }
    if receives(qp_type) {
        in is_srq
        if !has_table { in recv_cq_handle }
        if is_srq { in srq_handle } else { in max_recv_wr, max_recv_sge }
    }
}

shape destination = in struct ib_uverbs_qp_dest {
    ignore reserved
    if is_global { in dgid, flow_label, sgid_index, hop_limit, traffic_class }
}

shape modify_qp = struct ib_uverbs_modify_qp {
    in qp_handle, attr_mask
    ignore reserved
    tail: in byte[]
    if attr_mask & IB_QP_STATE { in qp_state }
    if attr_mask & IB_QP_CUR_STATE { in cur_qp_state }
    if attr_mask & IB_QP_EN_SQD_ASYNC_NOTIFY { in en_sqd_async_notify }
    if attr_mask & IB_QP_ACCESS_FLAGS { in qp_access_flags }
    if attr_mask & IB_QP_PKEY_INDEX { in pkey_index }
    if attr_mask & IB_QP_PORT { in port_num }
    if attr_mask & IB_QP_QKEY { in qkey }
    if attr_mask & IB_QP_AV { dest: destination }
    if attr_mask & IB_QP_PATH_MTU { in path_mtu }
    if attr_mask & IB_QP_TIMEOUT { in timeout }
    if attr_mask & IB_QP_RETRY_CNT { in retry_cnt }
    if attr_mask & IB_QP_RNR_RETRY { in rnr_retry }
    if attr_mask & IB_QP_RQ_PSN { in rq_psn }
    if attr_mask & IB_QP_MAX_QP_RD_ATOMIC { in max_rd_atomic }
    if attr_mask & IB_QP_ALT_PATH {
        alt_dest: destination
        in alt_port_num, alt_timeout, alt_pkey_index
    }
    if attr_mask & IB_QP_MIN_RNR_TIMER { in min_rnr_timer }
    if attr_mask & IB_QP_SQ_PSN { in sq_psn }
    if attr_mask & IB_QP_MAX_DEST_RD_ATOMIC { in max_dest_rd_atomic }
    if attr_mask & IB_QP_PATH_MIG_STATE { in path_mig_state }
    if attr_mask & IB_QP_DEST_QPN { in dest_qp_num }
}

shape modify_qp_extended = struct ib_uverbs_ex_modify_qp {
    base: modify_qp
    if base.attr_mask & IB_QP_RATE_LIMIT { in rate_limit }
    ignore reserved
    tail: in byte[]
}

shape create_address_handle = struct ib_uverbs_create_ah {
    ignore response, user_handle, reserved
    in pd_handle
    attr {
        in dlid, sl, src_path_bits, static_rate, is_global, port_num
        ignore reserved
        if is_global { grh { ignore reserved; in * } }
    }
    tail: in byte[]
}
