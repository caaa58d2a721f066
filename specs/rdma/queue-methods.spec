# Methods of queues and address handles: drivers/infiniband/core/uverbs_std_types*.c. A user handle
# is opaque to the kernel.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/ib_user_ioctl_verbs.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "driver-methods.spec"
import "objects.spec"
import "queue-pairs.spec"

shape capacities(attrs, count) = struct ib_uverbs_qp_cap {
    let qp_type = attribute(attrs, count, UVERBS_ATTR_CREATE_QP_TYPE).data
    let shares_queue = &attribute(attrs, count, UVERBS_ATTR_CREATE_QP_SRQ_HANDLE)
    if sends(qp_type) { in max_send_wr, max_send_sge, max_inline_data }
    if receives(qp_type) && !shares_queue { in max_recv_wr, max_recv_sge }
    tail: in byte[]
}

fragment queue_method(number, attrs, count) {
    dispatch number {
        case method(UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_CQ_HANDLE {
                        self: new_handle
                        creates completion_queue new data
                    }
                    case UVERBS_ATTR_CREATE_CQ_COMP_CHANNEL, UVERBS_ATTR_CREATE_CQ_EVENT_FD {
                        self: handle
                    }
                    case UVERBS_ATTR_CREATE_CQ_CQE, UVERBS_ATTR_CREATE_CQ_COMP_VECTOR,
                         UVERBS_ATTR_CREATE_CQ_FLAGS { self: input }
                    case UVERBS_ATTR_CREATE_CQ_USER_HANDLE {}
                    case UVERBS_ATTR_CREATE_CQ_RESP_CQE { self: output }
                    case UVERBS_ATTR_CREATE_CQ_BUFFER_FD { self: handle }
                    case UVERBS_ATTR_CREATE_CQ_BUFFER_LENGTH, UVERBS_ATTR_CREATE_CQ_BUFFER_OFFSET {
                        self: input
                    }
                    case UVERBS_ATTR_CREATE_CQ_BUFFER_VA {
                        self: input
                        let length = attribute(attrs, count, UVERBS_ATTR_CREATE_CQ_BUFFER_LENGTH)
                        use lend_to_adapter(data, length.data)
                    }
                    case UVERBS_ATTR_CREATE_CQ_BUF_UMEM { self: buffer(true) }
                    default { self: driver_attribute(number) }
                }
            }
            let entries = attribute(attrs, count, UVERBS_ATTR_CREATE_CQ_RESP_CQE)
            use driver_attributes(IB_USER_VERBS_CMD_CREATE_CQ, entries.data, attrs, count)
        }
        case method(UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_CQ_HANDLE {
                        self: handle
                        releases completion_queue data
                    }
                    case UVERBS_ATTR_DESTROY_CQ_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_QP_HANDLE {
                        self: new_handle
                        creates queue_pair new data
                    }
                    case UVERBS_ATTR_CREATE_QP_XRCD_HANDLE, UVERBS_ATTR_CREATE_QP_PD_HANDLE,
                         UVERBS_ATTR_CREATE_QP_SRQ_HANDLE, UVERBS_ATTR_CREATE_QP_SEND_CQ_HANDLE,
                         UVERBS_ATTR_CREATE_QP_RECV_CQ_HANDLE,
                         UVERBS_ATTR_CREATE_QP_IND_TABLE_HANDLE, UVERBS_ATTR_CREATE_QP_EVENT_FD {
                        self: handle
                    }
                    case UVERBS_ATTR_CREATE_QP_TYPE, UVERBS_ATTR_CREATE_QP_FLAGS,
                         UVERBS_ATTR_CREATE_QP_SOURCE_QPN { self: input }
                    case UVERBS_ATTR_CREATE_QP_CAP {
                        if !is_inline(len) { data -> capacities(attrs, count) within len }
                    }
                    case UVERBS_ATTR_CREATE_QP_USER_HANDLE {}
                    case UVERBS_ATTR_CREATE_QP_RESP_CAP, UVERBS_ATTR_CREATE_QP_RESP_QP_NUM {
                        self: output
                    }
                    case UVERBS_ATTR_CREATE_QP_BUF_UMEM, UVERBS_ATTR_CREATE_QP_RQ_BUF_UMEM,
                         UVERBS_ATTR_CREATE_QP_SQ_BUF_UMEM { self: buffer(false) }
                    default { self: driver_attribute(number) }
                }
            }
            let table = attribute(attrs, count, UVERBS_ATTR_CREATE_QP_IND_TABLE_HANDLE)
            use driver_attributes(IB_USER_VERBS_CMD_CREATE_QP, &table != 0, attrs, count)
        }
        case method(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_QP_HANDLE { self: handle; releases queue_pair data }
                    case UVERBS_ATTR_DESTROY_QP_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_ATTACH_COMP_CNTR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QP_ATTACH_COMP_CNTR_HANDLE,
                         UVERBS_ATTR_QP_ATTACH_COMP_CNTR_CNTR_HANDLE { self: handle }
                    case UVERBS_ATTR_QP_ATTACH_COMP_CNTR_OP_MASK { self: input }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_SRQ, UVERBS_METHOD_SRQ_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_SRQ_HANDLE {
                        self: new_handle
                        creates shared_receive_queue new data
                    }
                    case UVERBS_ATTR_CREATE_SRQ_PD_HANDLE, UVERBS_ATTR_CREATE_SRQ_XRCD_HANDLE,
                         UVERBS_ATTR_CREATE_SRQ_CQ_HANDLE, UVERBS_ATTR_CREATE_SRQ_EVENT_FD {
                        self: handle
                    }
                    case UVERBS_ATTR_CREATE_SRQ_TYPE, UVERBS_ATTR_CREATE_SRQ_MAX_WR,
                         UVERBS_ATTR_CREATE_SRQ_MAX_SGE, UVERBS_ATTR_CREATE_SRQ_MAX_NUM_TAGS {
                        self: input
                    }
                    case UVERBS_ATTR_CREATE_SRQ_LIMIT {
                        if call.fd is arms_new_queues { self: input }
                    }
                    case UVERBS_ATTR_CREATE_SRQ_USER_HANDLE {}
                    case UVERBS_ATTR_CREATE_SRQ_RESP_MAX_WR, UVERBS_ATTR_CREATE_SRQ_RESP_MAX_SGE,
                         UVERBS_ATTR_CREATE_SRQ_RESP_SRQ_NUM { self: output }
                    case UVERBS_ATTR_CREATE_SRQ_BUF_UMEM { self: buffer(false) }
                    default { self: driver_attribute(number) }
                }
            }
            let kind = attribute(attrs, count, UVERBS_ATTR_CREATE_SRQ_TYPE)
            use driver_attributes(IB_USER_VERBS_CMD_CREATE_SRQ, kind.data, attrs, count)
        }
        case method(UVERBS_OBJECT_SRQ, UVERBS_METHOD_SRQ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_SRQ_HANDLE {
                        self: handle
                        releases shared_receive_queue data
                    }
                    case UVERBS_ATTR_DESTROY_SRQ_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_WQ, UVERBS_METHOD_WQ_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_WQ_HANDLE {
                        self: new_handle
                        creates work_queue new data
                    }
                    case UVERBS_ATTR_CREATE_WQ_PD_HANDLE, UVERBS_ATTR_CREATE_WQ_CQ_HANDLE,
                         UVERBS_ATTR_CREATE_WQ_EVENT_FD { self: handle }
                    case UVERBS_ATTR_CREATE_WQ_TYPE, UVERBS_ATTR_CREATE_WQ_MAX_WR,
                         UVERBS_ATTR_CREATE_WQ_MAX_SGE, UVERBS_ATTR_CREATE_WQ_FLAGS { self: input }
                    case UVERBS_ATTR_CREATE_WQ_USER_HANDLE {}
                    case UVERBS_ATTR_CREATE_WQ_RESP_MAX_WR, UVERBS_ATTR_CREATE_WQ_RESP_MAX_SGE,
                         UVERBS_ATTR_CREATE_WQ_RESP_WQ_NUM { self: output }
                    default { self: other }
                }
            }
            use driver_attributes(IB_USER_VERBS_EX_CMD_CREATE_WQ, 0, attrs, count)
        }
        case method(UVERBS_OBJECT_WQ, UVERBS_METHOD_WQ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_WQ_HANDLE { self: handle; releases work_queue data }
                    case UVERBS_ATTR_DESTROY_WQ_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_RWQ_IND_TBL, UVERBS_METHOD_RWQ_IND_TBL_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_RWQ_IND_TBL_HANDLE {
                        self: handle
                        releases indirection_table data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_AH, UVERBS_METHOD_AH_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_AH_HANDLE {
                        self: handle
                        releases address_handle data
                    }
                    default { self: other }
                }
            }
        }
        default { use driver_method(number, attrs, count) }
    }
}
