# vmw_pvrdma's driver data: drivers/infiniband/hw/vmw_pvrdma/pvrdma_{verbs,cq,qp,srq}.c. The device
# keeps each ring's head and tail in the ring's own memory.
include <rdma/ib_user_verbs.h>
include <rdma/vmw_pvrdma-abi.h>
import "objects.spec"

fragment pvrdma_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct pvrdma_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct pvrdma_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct pvrdma_create_cq within size named driver_data {
                ignore reserved
                use lend_to_adapter(buf_addr, buf_size)
            }
            reply -> out struct pvrdma_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            # A pair with a shared receive queue has no `rbuf_addr`.
            data -> ignore struct pvrdma_create_qp within size named driver_data {
                in sbuf_addr, sbuf_size
            }
            reply -> out struct pvrdma_create_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> in struct pvrdma_create_srq within size named driver_data { ignore reserved }
            reply -> out struct pvrdma_create_srq_resp within room named driver_response
        }
    }
}
