# efa's driver data: drivers/infiniband/hw/efa/efa_verbs.c. Its reserved fields must be zero, except
# those of a new context.
include <rdma/efa-abi.h>
include <rdma/ib_user_verbs.h>

fragment efa_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            data -> in struct efa_ibv_alloc_ucontext_cmd within size named driver_data {
                in supported_caps
                if defined(comp_mask) { in comp_mask }
                ignore reserved_20
            }
            reply -> out struct efa_ibv_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_QUERY_DEVICE {
            reply -> out struct efa_ibv_ex_query_device_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> out struct efa_ibv_alloc_pd_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            reply -> out struct efa_ibv_create_ah_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct efa_ibv_create_cq within size named driver_data
            reply -> out struct efa_ibv_create_cq_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> in struct efa_ibv_create_qp within size named driver_data {
                in flags, sl, reserved_98
                ignore driver_qp_type
            }
            reply -> out struct efa_ibv_create_qp_resp within room named driver_response
        }
    }
}
