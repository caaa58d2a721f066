# The verbs commands, whether write() or UVERBS_METHOD_INVOKE_WRITE carries them:
# drivers/infiniband/core/uverbs_cmd.c. Whatever follows a request's struct must be zero, and its
# `response` field is the carrier's concern.
include <rdma/ib_user_verbs.h>
import "drivers.spec"
import "flows.spec"
import "memory.spec"
import "objects.spec"
import "queue-pairs.spec"
import "queues.spec"

fragment verb(command, request, size, answer, room, data, data_size, reply, reply_size) {
    dispatch command {
        case IB_USER_VERBS_CMD_GET_CONTEXT {
            request -> struct ib_uverbs_get_context within size { ignore response; tail: in byte[] }
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
            creates fd view(struct ib_uverbs_get_context_resp, answer).async_fd
        }
        case IB_USER_VERBS_CMD_QUERY_DEVICE {
            request -> struct ib_uverbs_query_device within size {
                ignore response
                tail: in byte[]
            }
            use respond(answer, room)
        }
        case extended(IB_USER_VERBS_EX_CMD_QUERY_DEVICE) {
            request -> in struct ib_uverbs_ex_query_device within size { tail: in byte[] }
            use respond(answer, room)
            use driver_data(IB_USER_VERBS_CMD_QUERY_DEVICE, 0, data, data_size, reply, reply_size)
        }
        case IB_USER_VERBS_CMD_QUERY_PORT {
            request -> in struct ib_uverbs_query_port within size {
                ignore response, reserved
                tail: in byte[]
            }
            use respond(answer, room)
        }

        case IB_USER_VERBS_CMD_ALLOC_PD {
            request -> struct ib_uverbs_alloc_pd within size { ignore response; tail: in byte[] }
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
            creates protection_domain view(struct ib_uverbs_alloc_pd_resp, answer).pd_handle
        }
        case IB_USER_VERBS_CMD_DEALLOC_PD {
            request -> in struct ib_uverbs_dealloc_pd within size {
                tail: in byte[]
                releases protection_domain pd_handle
            }
        }
        case IB_USER_VERBS_CMD_OPEN_XRCD {
            request -> in struct ib_uverbs_open_xrcd within size {
                ignore response
                if fd != 0xffffffff { in oflags }
                tail: in byte[]
            }
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
            creates xrc_domain view(struct ib_uverbs_open_xrcd_resp, answer).xrcd_handle
        }
        case IB_USER_VERBS_CMD_CLOSE_XRCD {
            request -> in struct ib_uverbs_close_xrcd within size {
                tail: in byte[]
                releases xrc_domain xrcd_handle
            }
        }

        case IB_USER_VERBS_CMD_CREATE_AH {
            request -> create_address_handle within size
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
            creates address_handle view(struct ib_uverbs_create_ah_resp, answer).ah_handle
        }
        case IB_USER_VERBS_CMD_DESTROY_AH {
            request -> in struct ib_uverbs_destroy_ah within size {
                tail: in byte[]
                releases address_handle ah_handle
            }
        }

        case IB_USER_VERBS_CMD_REG_MR {
            request -> register_region(answer) within size
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
        }
        case IB_USER_VERBS_CMD_REREG_MR {
            request -> reregister_region within size
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
        }
        case IB_USER_VERBS_CMD_DEREG_MR {
            request -> in struct ib_uverbs_dereg_mr within size {
                tail: in byte[]
                releases memory_region mr_handle
            }
        }
        case IB_USER_VERBS_CMD_ALLOC_MW {
            request -> in struct ib_uverbs_alloc_mw within size {
                ignore response, reserved
                tail: in byte[]
            }
            use respond(answer, room)
            use driver_data(command, 0, data, data_size, reply, reply_size)
            creates memory_window view(struct ib_uverbs_alloc_mw_resp, answer).mw_handle
        }
        case IB_USER_VERBS_CMD_DEALLOC_MW {
            request -> in struct ib_uverbs_dealloc_mw within size {
                tail: in byte[]
                releases memory_window mw_handle
            }
        }

        case IB_USER_VERBS_CMD_CREATE_COMP_CHANNEL {
            request -> struct ib_uverbs_create_comp_channel within size {
                ignore response
                tail: in byte[]
            }
            use respond(answer, room)
            creates fd view(struct ib_uverbs_create_comp_channel_resp, answer).fd
        }
        case IB_USER_VERBS_CMD_CREATE_CQ, extended(IB_USER_VERBS_EX_CMD_CREATE_CQ) {
            if command == IB_USER_VERBS_CMD_CREATE_CQ {
                request -> in struct ib_uverbs_create_cq within size {
                    ignore response, user_handle, reserved
                    tail: in byte[]
                }
            } else {
                request -> in struct ib_uverbs_ex_create_cq within size {
                    ignore user_handle
                    tail: in byte[]
                }
            }
            use respond(answer, room)
            let made = view(struct ib_uverbs_create_cq_resp, answer)
            use driver_data(IB_USER_VERBS_CMD_CREATE_CQ, &made.cqe,
                            data, data_size, reply, reply_size)
            creates completion_queue made.cq_handle
        }
        case IB_USER_VERBS_CMD_RESIZE_CQ {
            request -> in struct ib_uverbs_resize_cq within size {
                ignore response
                tail: in byte[]
            }
            use respond(answer, room)
            use driver_data(command, &view(struct ib_uverbs_resize_cq_resp, answer).cqe,
                            data, data_size, reply, reply_size)
        }
        case extended(IB_USER_VERBS_EX_CMD_MODIFY_CQ) {
            request -> in struct ib_uverbs_ex_modify_cq within size { tail: in byte[] }
        }
        case IB_USER_VERBS_CMD_DESTROY_CQ {
            request -> in struct ib_uverbs_destroy_cq within size {
                ignore response, reserved
                tail: in byte[]
                releases completion_queue cq_handle
            }
            use respond(answer, room)
        }
        case IB_USER_VERBS_CMD_POLL_CQ {
            request -> in struct ib_uverbs_poll_cq within size {
                ignore response
                tail: in byte[]
                use return_completions(answer, ne)
            }
        }
        case IB_USER_VERBS_CMD_REQ_NOTIFY_CQ {
            request -> in struct ib_uverbs_req_notify_cq within size { tail: in byte[] }
        }

        case IB_USER_VERBS_CMD_CREATE_QP {
            request -> create_qp within size
            use respond(answer, room)
            use driver_data(command, false, data, data_size, reply, reply_size)
            creates queue_pair view(struct ib_uverbs_create_qp_resp, answer).qp_handle
        }
        case extended(IB_USER_VERBS_EX_CMD_CREATE_QP) {
            request -> create_qp_extended within size
            use respond(answer, room)
            let mask = view(struct ib_uverbs_ex_create_qp, request).comp_mask
            use driver_data(IB_USER_VERBS_CMD_CREATE_QP, mask & IB_UVERBS_CREATE_QP_MASK_IND_TABLE,
                            data, data_size, reply, reply_size)
            creates queue_pair view(struct ib_uverbs_ex_create_qp_resp, answer).base.qp_handle
        }
        case IB_USER_VERBS_CMD_OPEN_QP {
            request -> in struct ib_uverbs_open_qp within size {
                ignore response, user_handle, reserved
                tail: in byte[]
            }
            use respond(answer, room)
            creates queue_pair view(struct ib_uverbs_create_qp_resp, answer).qp_handle
        }
        case IB_USER_VERBS_CMD_QUERY_QP {
            request -> in struct ib_uverbs_query_qp within size { ignore response; tail: in byte[] }
            use respond(answer, room)
        }
        case IB_USER_VERBS_CMD_MODIFY_QP {
            request -> modify_qp within size
            use driver_data(command, 0, data, data_size, reply, reply_size)
        }
        case extended(IB_USER_VERBS_EX_CMD_MODIFY_QP) {
            request -> modify_qp_extended within size
            use respond(answer, room)
            let mask = view(struct ib_uverbs_modify_qp, request).attr_mask
            use driver_data(IB_USER_VERBS_CMD_MODIFY_QP, mask & IB_QP_RATE_LIMIT,
                            data, data_size, reply, reply_size)
        }
        case IB_USER_VERBS_CMD_DESTROY_QP {
            request -> in struct ib_uverbs_destroy_qp within size {
                ignore response, reserved
                tail: in byte[]
                releases queue_pair qp_handle
            }
            use respond(answer, room)
        }
        case IB_USER_VERBS_CMD_ATTACH_MCAST {
            request -> in struct ib_uverbs_attach_mcast within size {
                ignore reserved
                tail: in byte[]
            }
        }
        case IB_USER_VERBS_CMD_DETACH_MCAST {
            request -> in struct ib_uverbs_detach_mcast within size {
                ignore reserved
                tail: in byte[]
            }
        }

        case IB_USER_VERBS_CMD_POST_SEND {
            request -> post_send(size) within size
            use respond_to_post(answer, room)
        }
        case IB_USER_VERBS_CMD_POST_RECV {
            request -> post_receive(size) within size
            use respond_to_post(answer, room)
        }
        case IB_USER_VERBS_CMD_POST_SRQ_RECV {
            request -> post_shared_receive(size) within size
            use respond_to_post(answer, room)
        }

        case IB_USER_VERBS_CMD_CREATE_SRQ, IB_USER_VERBS_CMD_CREATE_XSRQ {
            if command == IB_USER_VERBS_CMD_CREATE_SRQ {
                request -> in struct ib_uverbs_create_srq within size {
                    ignore response, user_handle
                    if call.fd is arms_new_queues { in srq_limit }
                    tail: in byte[]
                }
            } else {
                request -> create_srq_of_type within size
            }
            use respond(answer, room)
            let is_special = command == IB_USER_VERBS_CMD_CREATE_XSRQ &&
                             view(struct ib_uverbs_create_xsrq, request).srq_type
            use driver_data(IB_USER_VERBS_CMD_CREATE_SRQ, is_special,
                            data, data_size, reply, reply_size)
            creates shared_receive_queue view(struct ib_uverbs_create_srq_resp, answer).srq_handle
        }
        case IB_USER_VERBS_CMD_MODIFY_SRQ {
            request -> modify_srq within size
            let resizes = view(struct ib_uverbs_modify_srq, request).attr_mask & IB_SRQ_MAX_WR
            use driver_data(command, resizes, data, data_size, reply, reply_size)
        }
        case IB_USER_VERBS_CMD_QUERY_SRQ {
            request -> in struct ib_uverbs_query_srq within size {
                ignore response, reserved
                tail: in byte[]
            }
            use respond(answer, room)
        }
        case IB_USER_VERBS_CMD_DESTROY_SRQ {
            request -> in struct ib_uverbs_destroy_srq within size {
                ignore response, reserved
                tail: in byte[]
                releases shared_receive_queue srq_handle
            }
            use respond(answer, room)
        }

        case extended(IB_USER_VERBS_EX_CMD_CREATE_WQ) {
            request -> in struct ib_uverbs_ex_create_wq within size {
                ignore user_handle, reserved
                tail: in byte[]
            }
            use respond(answer, room)
            use driver_data(IB_USER_VERBS_EX_CMD_CREATE_WQ, 0, data, data_size, reply, reply_size)
            creates work_queue view(struct ib_uverbs_ex_create_wq_resp, answer).wq_handle
        }
        case extended(IB_USER_VERBS_EX_CMD_MODIFY_WQ) {
            request -> modify_wq within size
            use driver_data(IB_USER_VERBS_EX_CMD_MODIFY_WQ, 0, data, data_size, reply, reply_size)
        }
        case extended(IB_USER_VERBS_EX_CMD_DESTROY_WQ) {
            request -> in struct ib_uverbs_ex_destroy_wq within size {
                tail: in byte[]
                releases work_queue wq_handle
            }
            use respond(answer, room)
        }
        case extended(IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL) {
            request -> in struct ib_uverbs_ex_create_rwq_ind_table within size {
                wq_handles: in u32[]
            }
            use respond(answer, room)
            use driver_data(IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL, 0,
                            data, data_size, reply, reply_size)
            let made = view(struct ib_uverbs_ex_create_rwq_ind_table_resp, answer)
            creates indirection_table made.ind_tbl_handle
        }
        case extended(IB_USER_VERBS_EX_CMD_DESTROY_RWQ_IND_TBL) {
            request -> in struct ib_uverbs_ex_destroy_rwq_ind_table within size {
                tail: in byte[]
                releases indirection_table ind_tbl_handle
            }
        }

        case extended(IB_USER_VERBS_EX_CMD_CREATE_FLOW) {
            request -> create_flow within size
            use respond(answer, room)
            use driver_data(IB_USER_VERBS_EX_CMD_CREATE_FLOW, 0, data, data_size, reply, reply_size)
            creates flow view(struct ib_uverbs_create_flow_resp, answer).flow_handle
        }
        case extended(IB_USER_VERBS_EX_CMD_DESTROY_FLOW) {
            request -> in struct ib_uverbs_destroy_flow within size {
                tail: in byte[]
                releases flow flow_handle
            }
        }

        # The kernel does not implement these.
        case IB_USER_VERBS_CMD_MODIFY_AH, IB_USER_VERBS_CMD_QUERY_AH, IB_USER_VERBS_CMD_REG_SMR,
             IB_USER_VERBS_CMD_QUERY_MR, IB_USER_VERBS_CMD_BIND_MW, IB_USER_VERBS_CMD_PEEK_CQ {}
    }
}
