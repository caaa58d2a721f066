# erdma's driver data: drivers/infiniband/hw/erdma/erdma_verbs.c.
include <rdma/erdma-abi.h>
include <rdma/ib_user_verbs.h>
import "objects.spec"

fragment erdma_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct erdma_uresp_alloc_ctx within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct erdma_ureq_create_cq within size named driver_data {
                ignore rsvd0
                use lend_to_adapter(qbuf_va, qbuf_len)
            }
            reply -> out struct erdma_uresp_create_cq within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> in struct erdma_ureq_create_qp within size named driver_data { ignore rsvd0 }
            reply -> out struct erdma_uresp_create_qp within room named driver_response
        }
    }
}
