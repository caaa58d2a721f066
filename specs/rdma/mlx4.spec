# mlx4's driver data: drivers/infiniband/hw/mlx4/{main,cq,qp,srq}.c.
include <rdma/ib_user_verbs.h>
include <rdma/mlx4-abi.h>
import "objects.spec"

# A device may use entries twice as large, which the command does not tell. The rest of such a
# queue becomes defined as the adapter writes it.
const MLX4_SMALLEST_CQE = 32

fragment mlx4_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            reply -> out struct mlx4_ib_alloc_ucontext_resp within room named driver_response
        }
        case IB_USER_VERBS_CMD_QUERY_DEVICE {
            data -> in u32[2] within size named driver_data
            let response = view(struct mlx4_uverbs_ex_query_device_resp, reply)
            reply -> out byte[room] filled response.response_length named driver_response
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            reply -> ignore struct mlx4_ib_alloc_pd_resp within room named driver_response {
                out pdn
            }
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            data -> in struct mlx4_ib_create_cq within size named driver_data {
                use lend_to_adapter(buf_addr, (new view(u32, detail) + 1) * MLX4_SMALLEST_CQE)
            }
            reply -> ignore struct mlx4_ib_create_cq_resp within room named driver_response {
                out cqn
            }
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            data -> in struct mlx4_ib_resize_cq within size named driver_data {
                use lend_to_adapter(buf_addr, (new view(u32, detail) + 1) * MLX4_SMALLEST_CQE)
            }
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            if detail {
                data -> in struct mlx4_ib_create_qp_rss within size named driver_data {
                    tail: in byte[]
                }
            } else {
                # A pair with no receive queue has no doorbell counter, and db_addr is then unused.
                data -> in struct mlx4_ib_create_qp within size named driver_data {
                    ignore db_addr, reserved
                }
            }
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            data -> in struct mlx4_ib_create_srq within size named driver_data
            reply -> ignore struct mlx4_ib_create_srq_resp within room named driver_response {
                out srqn
            }
        }
        case IB_USER_VERBS_EX_CMD_CREATE_WQ {
            data -> in struct mlx4_ib_create_wq within size named driver_data { tail: in byte[] }
        }
        case IB_USER_VERBS_EX_CMD_MODIFY_WQ {
            data -> in struct mlx4_ib_modify_wq within size named driver_data { tail: in byte[] }
        }
        case IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL {
            data -> in byte[size] named driver_data
            # Only response_length is written.
            reply -> out u32 within room named driver_response
        }
        case IB_USER_VERBS_EX_CMD_CREATE_FLOW { data -> in byte[size] named driver_data }
    }
}
