# write() as the carrier of verbs commands, and events: drivers/infiniband/core/uverbs_main.c.
include <rdma/ib_user_verbs.h>
import "../common/devices.spec"
import "verbs.spec"

fd verbs_events = anon("infinibandevent")

# In the first format, the driver's data follows the command's own struct, both ways.
fragment split_verb(command, request, size, room, core_size, core_room) {
    let answer = core_room ? view(u64, request) : 0
    if core_room { request -> in u64 within size named response }
    use verb(command, request, min(size, core_size), answer, min(room, core_room),
             request + core_size, size - core_size,
             answer + core_room, answer ? room - core_room : 0)
}

fragment plain_verb(command, request, size, room) {
    dispatch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_get_context),
                           sizeof(struct ib_uverbs_get_context_resp))
        }
        case IB_USER_VERBS_CMD_ALLOC_PD {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_alloc_pd),
                           sizeof(struct ib_uverbs_alloc_pd_resp))
        }
        case IB_USER_VERBS_CMD_OPEN_XRCD {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_open_xrcd),
                           sizeof(struct ib_uverbs_open_xrcd_resp))
        }
        case IB_USER_VERBS_CMD_CREATE_AH {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_create_ah),
                           sizeof(struct ib_uverbs_create_ah_resp))
        }
        case IB_USER_VERBS_CMD_REG_MR {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_reg_mr),
                           sizeof(struct ib_uverbs_reg_mr_resp))
        }
        case IB_USER_VERBS_CMD_REREG_MR {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_rereg_mr),
                           sizeof(struct ib_uverbs_rereg_mr_resp))
        }
        case IB_USER_VERBS_CMD_ALLOC_MW {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_alloc_mw),
                           sizeof(struct ib_uverbs_alloc_mw_resp))
        }
        case IB_USER_VERBS_CMD_CREATE_CQ {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_create_cq),
                           sizeof(struct ib_uverbs_create_cq_resp))
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_resize_cq),
                           sizeof(struct ib_uverbs_resize_cq_resp))
        }
        case IB_USER_VERBS_CMD_CREATE_QP {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_create_qp),
                           sizeof(struct ib_uverbs_create_qp_resp))
        }
        case IB_USER_VERBS_CMD_OPEN_QP {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_open_qp),
                           sizeof(struct ib_uverbs_create_qp_resp))
        }
        case IB_USER_VERBS_CMD_CREATE_SRQ {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_create_srq),
                           sizeof(struct ib_uverbs_create_srq_resp))
        }
        case IB_USER_VERBS_CMD_CREATE_XSRQ {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_create_xsrq),
                           sizeof(struct ib_uverbs_create_srq_resp))
        }
        case IB_USER_VERBS_CMD_MODIFY_SRQ {
            use split_verb(command, request, size, room, sizeof(struct ib_uverbs_modify_srq), 0)
        }

        # These have a response, but no driver's data.
        case IB_USER_VERBS_CMD_QUERY_DEVICE, IB_USER_VERBS_CMD_QUERY_PORT,
             IB_USER_VERBS_CMD_CREATE_COMP_CHANNEL, IB_USER_VERBS_CMD_DESTROY_CQ,
             IB_USER_VERBS_CMD_POLL_CQ, IB_USER_VERBS_CMD_QUERY_QP, IB_USER_VERBS_CMD_DESTROY_QP,
             IB_USER_VERBS_CMD_POST_SEND, IB_USER_VERBS_CMD_POST_RECV,
             IB_USER_VERBS_CMD_POST_SRQ_RECV, IB_USER_VERBS_CMD_QUERY_SRQ,
             IB_USER_VERBS_CMD_DESTROY_SRQ {
            use split_verb(command, request, size, room, size, room)
        }
        default { use split_verb(command, request, size, 0, size, 0) }
    }
}

shape extended_verb(command, size, room, left) = in struct ib_uverbs_ex_cmd_hdr {
    use verb(command, &tail, min(size, left - sizeof(self)), response, room,
             &tail + size, min(provider_in_words * 8, left - sizeof(self) - size),
             response + room, response ? provider_out_words * 8 : 0)
}

syscall write on uverbs(fd fd, ptr buf, size count) {
    buf -> in struct ib_uverbs_cmd_hdr within count {
        if count < sizeof(self) {
            # The kernel refuses this unread.
        } else if command & IB_USER_VERBS_CMD_FLAG_EXTENDED {
            tail: extended_verb(command, in_words * 8, out_words * 8, count - sizeof(self))
        } else {
            use plain_verb(command, &tail, count - sizeof(self), out_words * 4)
        }
    }
}

# One event a call. A completion event is the shorter kind, and has only the first field.
syscall read on verbs_events(fd fd,
                             buf -> out struct ib_uverbs_async_event_desc within count filled ret,
                             size count)
