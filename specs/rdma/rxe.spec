# Soft-RoCE's driver data: drivers/infiniband/sw/rxe/rxe_verbs.c. Its queues are kernel memory that
# the program maps, so they are defined from the start.
include <rdma/ib_user_verbs.h>
include <rdma/rdma_user_rxe.h>

fragment rxe_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_CREATE_AH {
            if room >= sizeof(struct rxe_create_ah_resp) {
                reply -> ignore struct rxe_create_ah_resp named driver_response { out ah_num }
            }
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            reply -> out struct rxe_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            reply -> out struct rxe_resize_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            # A queue pair with a shared receive queue gets no rq_mi.
            reply -> struct rxe_create_qp_resp within room named driver_response {
                shared rq_mi
                out sq_mi
            }
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            reply -> ignore struct rxe_create_srq_resp within room named driver_response {
                out mi, srq_num
            }
        }
        case IB_USER_VERBS_CMD_MODIFY_SRQ {
            data -> struct rxe_modify_srq_cmd within size named driver_data {
                if detail { mmap_info_addr -> out struct mminfo }
            }
        }
    }
}
