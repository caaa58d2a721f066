# The driver data of hfi1 and qib: drivers/infiniband/sw/rdmavt/{cq,qp,srq}.c. Each reply is the
# offset at which the program maps a queue.
include <rdma/ib_user_verbs.h>

fragment rdmavt_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_CREATE_CQ, IB_USER_VERBS_CMD_RESIZE_CQ, IB_USER_VERBS_CMD_CREATE_QP,
             IB_USER_VERBS_CMD_CREATE_SRQ {
            reply -> out u64 within room named driver_response
        }
        case IB_USER_VERBS_CMD_MODIFY_SRQ {
            if detail { data -> u64 within size named driver_data { value -> out u64 } }
        }
    }
}
