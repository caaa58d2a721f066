# Soft-iWARP's driver data: drivers/infiniband/sw/siw/siw_verbs.c. Its queues are kernel memory that
# the program maps, so they are defined from the start.
include <rdma/ib_user_verbs.h>
include <rdma/siw-abi.h>

fragment siw_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct siw_uresp_alloc_ctx within room named driver_response
        }
        case IB_USER_VERBS_CMD_REG_MR {
            data -> ignore struct siw_ureq_reg_mr within size named driver_data { in stag_key }
            reply -> out struct siw_uresp_reg_mr within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            reply -> out struct siw_uresp_create_cq within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            reply -> out struct siw_uresp_create_qp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            reply -> out struct siw_uresp_create_srq within room named driver_response
        }
    }
}
