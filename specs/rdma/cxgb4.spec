# cxgb4's driver data: drivers/infiniband/hw/cxgb4/{provider,cq,qp}.c. Its queues are kernel memory
# that the program maps, so they are defined from the start. Of a completion queue's request, only
# the size counts.
include <rdma/cxgb4-abi.h>
include <rdma/ib_user_verbs.h>

fragment cxgb4_data(command, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct c4iw_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct c4iw_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            reply -> out struct c4iw_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            reply -> out struct c4iw_create_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            reply -> out struct c4iw_create_srq_resp within room named driver_response
        }
    }
}
