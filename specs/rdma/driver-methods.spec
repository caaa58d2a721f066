# The methods and attributes that drivers add: drivers/infiniband/hw/bnxt_re/uapi.c and
# efa/efa_verbs.c. Every driver numbers its additions from the same base.
include <rdma/bnxt_re-abi.h>
include <rdma/efa-abi.h>
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "drivers.spec"
import "mlx5-methods.spec"

resource device_page "bnxt_re page"
resource toggle_page "bnxt_re toggle page"
resource doorbell_region "bnxt_re doorbell region"

fragment driver_method(number, attrs, count) {
    if call.fd is mlx5 {
        use mlx5_method(number, attrs, count)
    } else if call.fd is bnxt_re {
        use bnxt_re_method(number, attrs, count)
    } else if call.fd is efa {
        use efa_method(number, attrs, count)
    } else {
        use unknown_method(number, attrs, count)
    }
}

shape driver_attribute(number) = ignore struct ib_uverbs_attr {
    if call.fd is mlx5 {
        self: mlx5_attribute(number)
    } else if call.fd is bnxt_re && number == method(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_CREATE) {
        variant attr_id {
            case BNXT_RE_CREATE_QP_ATTR_DBR_HANDLE { self: handle }
            default { self: other }
        }
    } else if call.fd is efa &&
              number == method(UVERBS_OBJECT_COMP_CNTR, UVERBS_METHOD_COMP_CNTR_CREATE) {
        variant attr_id {
            case EFA_IB_ATTR_CREATE_COMP_CNTR_COMP_BUFFER, EFA_IB_ATTR_CREATE_COMP_CNTR_ERR_BUFFER {
                self: buffer(true)
            }
            default { self: other }
        }
    } else {
        self: other
    }
}

fragment efa_method(number, attrs, count) {
    dispatch number {
        case method(UVERBS_OBJECT_MR, EFA_IB_METHOD_MR_QUERY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case EFA_IB_ATTR_QUERY_MR_HANDLE { self: handle }
                    case EFA_IB_ATTR_QUERY_MR_RESP_IC_ID_VALIDITY,
                         EFA_IB_ATTR_QUERY_MR_RESP_RECV_IC_ID,
                         EFA_IB_ATTR_QUERY_MR_RESP_RDMA_READ_IC_ID,
                         EFA_IB_ATTR_QUERY_MR_RESP_RDMA_RECV_IC_ID { self: output }
                    default { self: other }
                }
            }
        }
        default { use unknown_method(number, attrs, count) }
    }
}

fragment bnxt_re_method(number, attrs, count) {
    dispatch number {
        case method(BNXT_RE_OBJECT_ALLOC_PAGE, BNXT_RE_METHOD_ALLOC_PAGE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_ALLOC_PAGE_HANDLE {
                        self: new_handle
                        creates device_page new data
                    }
                    case BNXT_RE_ALLOC_PAGE_TYPE { self: input }
                    case BNXT_RE_ALLOC_PAGE_DPI, BNXT_RE_ALLOC_PAGE_MMAP_OFFSET,
                         BNXT_RE_ALLOC_PAGE_MMAP_LENGTH { self: output }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_ALLOC_PAGE, BNXT_RE_METHOD_DESTROY_PAGE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_DESTROY_PAGE_HANDLE { self: handle; releases device_page data }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_NOTIFY_DRV, BNXT_RE_METHOD_NOTIFY_DRV) {}
        case method(BNXT_RE_OBJECT_GET_TOGGLE_MEM, BNXT_RE_METHOD_GET_TOGGLE_MEM) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_TOGGLE_MEM_HANDLE {
                        self: new_handle
                        creates toggle_page new data
                    }
                    case BNXT_RE_TOGGLE_MEM_CQ_HANDLE, BNXT_RE_TOGGLE_MEM_SRQ_HANDLE {
                        self: handle
                    }
                    case BNXT_RE_TOGGLE_MEM_TYPE, BNXT_RE_TOGGLE_MEM_RES_ID { self: input }
                    case BNXT_RE_TOGGLE_MEM_MMAP_PAGE, BNXT_RE_TOGGLE_MEM_MMAP_OFFSET,
                         BNXT_RE_TOGGLE_MEM_MMAP_LENGTH { self: output }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_GET_TOGGLE_MEM, BNXT_RE_METHOD_RELEASE_TOGGLE_MEM) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_RELEASE_TOGGLE_MEM_HANDLE {
                        self: handle
                        releases toggle_page data
                    }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_DBR, BNXT_RE_METHOD_DBR_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_ALLOC_DBR_HANDLE {
                        self: new_handle
                        creates doorbell_region new data
                    }
                    case BNXT_RE_ALLOC_DBR_ATTR, BNXT_RE_ALLOC_DBR_OFFSET { self: output }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_DBR, BNXT_RE_METHOD_DBR_FREE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_FREE_DBR_HANDLE { self: handle; releases doorbell_region data }
                    default { self: other }
                }
            }
        }
        case method(BNXT_RE_OBJECT_DEFAULT_DBR, BNXT_RE_METHOD_GET_DEFAULT_DBR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case BNXT_RE_DEFAULT_DBR_ATTR { self: output }
                    default { self: other }
                }
            }
        }
        default { use unknown_method(number, attrs, count) }
    }
}
