# mlx5's driver data: drivers/infiniband/hw/mlx5/{main,ah,cq,qp,srq,mr,fs}.c.
include <rdma/ib_user_verbs.h>
include <rdma/mlx5-abi.h>
import "objects.spec"

# Most responses grow with the kernel, and hold their own length.
fragment sized_reply(reply, room, length_offset) {
    reply -> out byte[room] named driver_response filled view(u32, reply + length_offset)
}

# The kernel declares this one inside a function.
struct mlx5_ib_alloc_mw_resp { u32 comp_mask; u32 response_length }

shape mlx5_queue_pair = struct mlx5_ib_create_qp {
    in flags, uidx, ece_options, reserved
    tail: in byte[]
    if flags & MLX5_QP_FLAG_TYPE_DCT {
        in access_key
    } else {
        in buf_addr, db_addr, sq_wqe_count, rq_wqe_count, rq_wqe_shift
        if flags & (MLX5_QP_FLAG_BFREG_INDEX | MLX5_QP_FLAG_UAR_PAGE_INDEX) { in bfreg_index }
        if flags & MLX5_QP_FLAG_DCI_STREAM { in dci_streams }
    }
}

shape mlx5_work_queue = in struct mlx5_ib_create_wq {
    if comp_mask & MLX5_IB_CREATE_WQ_STRIDING_RQ {
        in single_stride_log_num_of_bytes, single_wqe_log_num_of_strides, two_byte_shift_en
    }
    tail: in byte[]
}

# What follows the counters must be zero.
shape mlx5_flow(size) = struct mlx5_ib_create_flow {
    in ncounters_data
    ignore reserved
    data: struct mlx5_ib_flow_counters_data[ncounters_data] {
        in ncounters
        ignore reserved
        counters_data -> in struct mlx5_ib_flow_counters_desc[ncounters]
    }
    let known = sizeof(self) + ncounters_data * sizeof(struct mlx5_ib_flow_counters_data)
    &self + known -> in byte[size - known] named unused
}

fragment mlx5_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            data -> in struct mlx5_ib_alloc_ucontext_req_v2 within size named driver_data
            use sized_reply(reply, room,
                            offsetof(struct mlx5_ib_alloc_ucontext_resp, response_length))
        }
        case IB_USER_VERBS_CMD_QUERY_DEVICE {
            data -> in byte[size] named driver_data
            use sized_reply(reply, room,
                            offsetof(struct mlx5_ib_query_device_resp, response_length))
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct mlx5_ib_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            use sized_reply(reply, room, offsetof(struct mlx5_ib_create_ah_resp, response_length))
        }
        case IB_USER_VERBS_CMD_ALLOC_MW {
            data -> in struct mlx5_ib_alloc_mw within size named driver_data { tail: in byte[] }
            reply -> out struct mlx5_ib_alloc_mw_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct mlx5_ib_create_cq within size named driver_data {
                if cqe_comp_en == 1 { in cqe_comp_res_format }
                if flags & MLX5_IB_CREATE_CQ_FLAGS_UAR_PAGE_INDEX { in uar_page_index }
                use lend_to_adapter(buf_addr, (new view(u32, detail) + 1) * cqe_size)
            }
            reply -> ignore struct mlx5_ib_create_cq_resp within room named driver_response {
                out cqn
            }
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            data -> in struct mlx5_ib_resize_cq within size named driver_data {
                use lend_to_adapter(buf_addr, (new view(u32, detail) + 1) * cqe_size)
            }
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            if detail {
                data -> in struct mlx5_ib_create_qp_rss within size named driver_data {
                    rx_hash_key: in byte[rx_key_len]
                    ignore reserved
                    tail: in byte[]
                }
            } else {
                data -> mlx5_queue_pair within size named driver_data
            }
            reply -> out struct mlx5_ib_create_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_MODIFY_QP {
            data -> in struct mlx5_ib_modify_qp within size named driver_data {
                burst_info { if detail { in max_burst_sz, typical_pkt_sz }; in reserved }
                tail: in byte[]
            }
            use sized_reply(reply, room, offsetof(struct mlx5_ib_modify_qp_resp, response_length))
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> in struct mlx5_ib_create_srq within size named driver_data {
                if detail { in uidx }
                tail: in byte[]
            }
            reply -> out struct mlx5_ib_create_srq_resp within room named driver_response
        }
        case IB_USER_VERBS_EX_CMD_CREATE_WQ {
            data -> mlx5_work_queue within size named driver_data
            use sized_reply(reply, room, offsetof(struct mlx5_ib_create_wq_resp, response_length))
        }
        case IB_USER_VERBS_EX_CMD_MODIFY_WQ {
            data -> in struct mlx5_ib_modify_wq within size named driver_data { tail: in byte[] }
        }
        case IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL {
            data -> in byte[size] named driver_data
            use sized_reply(reply, room,
                            offsetof(struct mlx5_ib_create_rwq_ind_tbl_resp, response_length))
        }
        case IB_USER_VERBS_EX_CMD_CREATE_FLOW {
            data -> mlx5_flow(size) within size named driver_data
        }
    }
}
