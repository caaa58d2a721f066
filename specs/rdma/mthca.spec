# mthca's driver data: drivers/infiniband/hw/mthca/mthca_provider.c. Its queues are ordinary memory
# regions. Only the models without memory of their own use the doorbell fields, and the fd does not
# tell the model, so those go unchecked.
include <rdma/ib_user_verbs.h>
include <rdma/mthca-abi.h>

fragment mthca_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct mthca_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> ignore struct mthca_alloc_pd_resp within room named driver_response { out pdn }
        }
        case IB_USER_VERBS_CMD_REG_MR {
            # The kernel copies mr_attrs, and no longer acts on it.
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> ignore struct mthca_create_cq within size named driver_data { in lkey, pdn }
            reply -> ignore struct mthca_create_cq_resp within room named driver_response {
                out cqn
            }
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            data -> ignore struct mthca_resize_cq within size named driver_data { in lkey }
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> ignore struct mthca_create_qp within size named driver_data { in lkey }
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> ignore struct mthca_create_srq within size named driver_data { in lkey }
            reply -> ignore struct mthca_create_srq_resp within room named driver_response {
                out srqn
            }
        }
    }
}
