# irdma's driver data: drivers/infiniband/hw/irdma/verbs.c. Its queues are first registered as
# memory regions, which defines them.
include <rdma/ib_user_verbs.h>
include <rdma/irdma-abi.h>

fragment irdma_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            data -> ignore struct irdma_alloc_ucontext_req within size named driver_data {
                in userspace_ver, comp_mask
            }
            reply -> out struct irdma_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct irdma_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            reply -> out struct irdma_create_ah_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_REG_MR {
            data -> in struct irdma_mem_reg_req within size named driver_data {
                if reg_type == IRDMA_MEMREG_TYPE_CQ { in cq_pages }
                if reg_type == IRDMA_MEMREG_TYPE_QP { in sq_pages, rq_pages }
                if reg_type == IRDMA_MEMREG_TYPE_SRQ { in rq_pages }
            }
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            # Only the first generation of adapters has a separate shadow area.
            data -> in struct irdma_create_cq_req within size named driver_data {
                ignore user_shadow_area
            }
            reply -> out struct irdma_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            data -> in struct irdma_resize_cq_req within size named driver_data
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> ignore struct irdma_create_qp_req within size named driver_data {
                in user_wqe_bufs
            }
            reply -> out struct irdma_create_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_MODIFY_QP {
            # The request counts only for the error state, and not every change has a reply.
            reply -> shared byte[room] named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            if defined(struct irdma_create_srq_req) {
                data -> ignore struct irdma_create_srq_req within size named driver_data {
                    in user_srq_buf
                }
                reply -> out struct irdma_create_srq_resp within room named driver_response
            }
        }
    }
}
