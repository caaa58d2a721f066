# ionic's driver data: drivers/infiniband/hw/ionic/ionic_controlpath.c.
include <rdma/ib_user_verbs.h>
include <rdma/ionic-abi.h>
import "objects.spec"

fragment ionic_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct ionic_ctx_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            reply -> out struct ionic_ah_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            # A queue has a ring for each of the engines that the reply names.
            data -> ignore struct ionic_cq_req within size named driver_data {
                in udma_mask
                let engines = new view(struct ionic_cq_resp, reply).udma_mask
                cq { if engines >> index & 1 { use lend_to_adapter(addr, .size) }; ignore * }
            }
            reply -> out struct ionic_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> ignore struct ionic_qp_req within size named driver_data {
                in sq_cmb, rq_cmb, udma_mask
            }
            reply -> out struct ionic_qp_resp within room named driver_response
        }
    }
}
