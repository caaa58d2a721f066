# mana's driver data: drivers/infiniband/hw/mana/{main,cq,qp,wq}.c.
include <rdma/ib_user_verbs.h>
include <rdma/mana-abi.h>
import "objects.spec"

const MANA_CQE_SIZE = 64

fragment mana_data(command, detail, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            if defined(struct mana_ib_alloc_ucontext_resp) {
                reply -> out struct mana_ib_alloc_ucontext_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            if defined(struct mana_ib_alloc_pd) {
                data -> in struct mana_ib_alloc_pd within size named driver_data { ignore reserved }
                reply -> out struct mana_ib_alloc_pd_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            if defined(struct mana_ib_create_cq) {
                data -> ignore struct mana_ib_create_cq within size named driver_data {
                    in buf_addr, comp_mask
                    if defined(flags) { in flags }
                    use lend_to_adapter(buf_addr, new view(u32, detail) * MANA_CQE_SIZE)
                }
                reply -> out struct mana_ib_create_cq_resp within room named driver_response
            }
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            if defined(struct mana_ib_create_qp_rss) {
                # Each type of pair has a request of a size of its own.
                if detail {
                    data -> in struct mana_ib_create_qp_rss within size named driver_data {
                        rx_hash_key: in byte[rx_hash_key_len]
                        ignore reserved, rx_hash_fields_mask
                    }
                    reply -> out struct mana_ib_create_qp_rss_resp within room named driver_response
                } else if size == sizeof(struct mana_ib_create_rc_qp) {
                    data -> in struct mana_ib_create_rc_qp within size named driver_data
                    reply -> out struct mana_ib_create_rc_qp_resp within room named driver_response
                } else if size == sizeof(struct mana_ib_create_uc_qp) {
                    data -> in struct mana_ib_create_uc_qp within size named driver_data
                    reply -> out struct mana_ib_create_uc_qp_resp within room named driver_response
                } else {
                    data -> in struct mana_ib_create_qp within size named driver_data
                    reply -> out struct mana_ib_create_qp_resp within room named driver_response
                }
            }
        }
        case IB_USER_VERBS_EX_CMD_CREATE_WQ {
            if defined(struct mana_ib_create_wq) {
                data -> in struct mana_ib_create_wq within size named driver_data {
                    ignore reserved
                }
            }
        }
    }
}
