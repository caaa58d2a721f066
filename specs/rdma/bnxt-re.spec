# bnxt_re's driver data: drivers/infiniband/hw/bnxt_re/ib_verbs.c. A queue's handle is opaque to the
# kernel.
include <rdma/bnxt_re-abi.h>
include <rdma/ib_user_verbs.h>
import "objects.spec"

const CQE_SIZE = 32

fragment bnxt_re_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            if defined(struct bnxt_re_uctx_req) {
                data -> in struct bnxt_re_uctx_req within size named driver_data
            }
            reply -> out struct bnxt_re_uctx_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_QUERY_DEVICE {
            if defined(struct bnxt_re_query_device_ex_resp) {
                reply -> out struct bnxt_re_query_device_ex_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct bnxt_re_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> ignore struct bnxt_re_cq_req within size named driver_data {
                in cq_va, comp_mask
                use lend_to_adapter(cq_va, new view(u32, detail) * CQE_SIZE)
            }
            reply -> out struct bnxt_re_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            if defined(struct bnxt_re_resize_cq_req) {
                data -> in struct bnxt_re_resize_cq_req within size named driver_data {
                    use lend_to_adapter(cq_va, new view(u32, detail) * CQE_SIZE)
                }
            }
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            # A pair with a shared receive queue has no `qprva`.
            data -> ignore struct bnxt_re_qp_req within size named driver_data {
                in qpsva, comp_mask
                if comp_mask & BNXT_RE_QP_REQ_MASK_FIXED_QUE_ATTR { in sq_slots, sq_npsn }
            }
            reply -> out struct bnxt_re_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> in struct bnxt_re_srq_req within size named driver_data { ignore srq_handle }
            reply -> out struct bnxt_re_srq_resp within room named driver_response
        }
    }
}
