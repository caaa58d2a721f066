# qedr's driver data: drivers/infiniband/hw/qedr/verbs.c.
include <rdma/ib_user_verbs.h>
include <rdma/qedr-abi.h>
import "objects.spec"

fragment qedr_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            data -> in struct qedr_alloc_ucontext_req within size named driver_data {
                ignore reserved
            }
            reply -> out struct qedr_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct qedr_alloc_pd_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct qedr_create_cq_ureq within size named driver_data {
                use lend_to_adapter(addr, len)
            }
            reply -> out struct qedr_create_cq_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            # Which of its two queues a pair has depends on its type, and its handle is opaque.
            reply -> out struct qedr_create_qp_uresp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> in struct qedr_create_srq_ureq within size named driver_data
            reply -> out struct qedr_create_srq_uresp within room named driver_response
        }
    }
}
