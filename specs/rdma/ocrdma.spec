# ocrdma's driver data: drivers/infiniband/hw/ocrdma/ocrdma_verbs.c. Its queues are kernel memory
# that the program maps, so they are defined from the start.
include <rdma/ib_user_verbs.h>
include <rdma/ocrdma-abi.h>

fragment ocrdma_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct ocrdma_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct ocrdma_alloc_pd_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct ocrdma_create_cq_ureq within size named driver_data { ignore rsvd }
            reply -> out struct ocrdma_create_cq_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> ignore struct ocrdma_create_qp_ureq within size named driver_data {
                in enable_dpp_cq
                if enable_dpp_cq { in dpp_cq_id }
            }
            reply -> out struct ocrdma_create_qp_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            reply -> out struct ocrdma_create_srq_uresp within room named driver_response
        }
    }
}
