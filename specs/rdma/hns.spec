# hns's driver data: drivers/infiniband/hw/hns/hns_roce_{main,pd,ah,cq,qp,srq}.c. Whether a
# doorbell's address is read depends on the adapter.
include <rdma/hns-abi.h>
include <rdma/ib_user_verbs.h>
import "objects.spec"

const HNS_SMALLEST_CQE = 32

fragment hns_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            data -> in struct hns_roce_ib_alloc_ucontext within size named driver_data {
                ignore reserved
            }
            reply -> out struct hns_roce_ib_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct hns_roce_ib_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            if defined(struct hns_roce_ib_create_ah_resp) {
                reply -> out struct hns_roce_ib_create_ah_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> ignore struct hns_roce_ib_create_cq within size named driver_data {
                in buf_addr, cqe_size
                let entries = new view(u32, detail) + 1
                use lend_to_adapter(buf_addr, entries * max(cqe_size, HNS_SMALLEST_CQE))
            }
            reply -> out struct hns_roce_ib_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> ignore struct hns_roce_ib_create_qp within size named driver_data {
                in buf_addr, log_sq_bb_count, log_sq_stride, comp_mask
                if comp_mask & HNS_ROCE_CREATE_QP_MASK_CONGEST_TYPE { in cong_type_flags }
            }
            reply -> out struct hns_roce_ib_create_qp_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_MODIFY_QP {
            if defined(struct hns_roce_ib_modify_qp_resp) {
                reply -> out struct hns_roce_ib_modify_qp_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> ignore struct hns_roce_ib_create_srq within size named driver_data {
                in buf_addr, que_addr, req_cap_flags
                if req_cap_flags & HNS_ROCE_SRQ_CAP_RECORD_DB { in db_addr }
            }
            reply -> out struct hns_roce_ib_create_srq_resp within room named driver_response
        }
    }
}
