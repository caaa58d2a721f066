# The methods and attributes that mlx5 adds:
# drivers/infiniband/hw/mlx5/{dm,fs,main,qos,std_types}.c.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/mlx5_user_ioctl_cmds.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "mlx5-devx.spec"
import "objects.spec"

resource access_region "mlx5 user access region"
resource virtio_region "mlx5 virtio access region"
resource packet_pacer "mlx5 packet pacer"
resource flow_matcher "mlx5 flow matcher"
resource steering_anchor "mlx5 steering anchor"

# What mlx5 adds to the methods that all drivers share.
shape mlx5_attribute(number) = ignore struct ib_uverbs_attr {
    switch number {
        case method(UVERBS_OBJECT_DM, UVERBS_METHOD_DM_ALLOC) {
            variant attr_id {
                case MLX5_IB_ATTR_ALLOC_DM_REQ_TYPE { self: input }
                case MLX5_IB_ATTR_ALLOC_DM_RESP_START_OFFSET,
                     MLX5_IB_ATTR_ALLOC_DM_RESP_PAGE_INDEX { self: output }
                default { self: other }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_CONTEXT) {
            variant attr_id {
                case MLX5_IB_ATTR_QUERY_CONTEXT_RESP_UCTX { self: output }
                default { self: other }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_REG_DMABUF_MR) {
            variant attr_id {
                case MLX5_IB_ATTR_REG_DMABUF_MR_ACCESS_FLAGS { self: input }
                default { self: other }
            }
        }
        case method(UVERBS_OBJECT_CQ, UVERBS_METHOD_CQ_CREATE) {
            variant attr_id {
                case MLX5_IB_ATTR_CREATE_CQ_UAR_INDEX { self: input }
                case MLX5_IB_ATTR_CREATE_CQ_DBR_BUF_UMEM { self: buffer(false) }
                default { self: other }
            }
        }
        case method(UVERBS_OBJECT_QP, UVERBS_METHOD_QP_CREATE) {
            variant attr_id {
                case MLX5_IB_ATTR_CREATE_QP_DBR_BUF_UMEM { self: buffer(false) }
                default { self: other }
            }
        }
        case method(UVERBS_OBJECT_SRQ, UVERBS_METHOD_SRQ_CREATE) {
            variant attr_id {
                case MLX5_IB_ATTR_CREATE_SRQ_DBR_BUF_UMEM { self: buffer(false) }
                default { self: other }
            }
        }
        default { self: other }
    }
}

fragment mlx5_method(number, attrs, count) {
    dispatch number {
        case method(UVERBS_OBJECT_DEVICE, MLX5_IB_METHOD_QUERY_PORT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_QUERY_PORT_PORT_NUM { self: input }
                    case MLX5_IB_ATTR_QUERY_PORT { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, MLX5_IB_METHOD_GET_DATA_DIRECT_SYSFS_PATH) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_GET_DATA_DIRECT_SYSFS_PATH { data -> out string[len] }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_PD, MLX5_IB_METHOD_PD_QUERY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_QUERY_PD_HANDLE { self: handle }
                    case MLX5_IB_ATTR_QUERY_PD_RESP_PDN { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DM, MLX5_IB_METHOD_DM_MAP_OP_ADDR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DM_MAP_OP_ADDR_REQ_HANDLE { self: handle }
                    case MLX5_IB_ATTR_DM_MAP_OP_ADDR_REQ_OP { self: input }
                    case MLX5_IB_ATTR_DM_MAP_OP_ADDR_RESP_START_OFFSET,
                         MLX5_IB_ATTR_DM_MAP_OP_ADDR_RESP_PAGE_INDEX { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DM, MLX5_IB_METHOD_DM_QUERY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_QUERY_DM_REQ_HANDLE { self: handle }
                    case MLX5_IB_ATTR_QUERY_DM_RESP_START_OFFSET,
                         MLX5_IB_ATTR_QUERY_DM_RESP_PAGE_INDEX, MLX5_IB_ATTR_QUERY_DM_RESP_LENGTH {
                        self: output
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_UAR, MLX5_IB_METHOD_UAR_OBJ_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_UAR_OBJ_ALLOC_HANDLE {
                        self: new_handle
                        creates access_region new data
                    }
                    case MLX5_IB_ATTR_UAR_OBJ_ALLOC_TYPE { self: input }
                    case MLX5_IB_ATTR_UAR_OBJ_ALLOC_MMAP_OFFSET,
                         MLX5_IB_ATTR_UAR_OBJ_ALLOC_MMAP_LENGTH,
                         MLX5_IB_ATTR_UAR_OBJ_ALLOC_PAGE_ID { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_UAR, MLX5_IB_METHOD_UAR_OBJ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_UAR_OBJ_DESTROY_HANDLE {
                        self: handle
                        releases access_region data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_VAR, MLX5_IB_METHOD_VAR_OBJ_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_VAR_OBJ_ALLOC_HANDLE {
                        self: new_handle
                        creates virtio_region new data
                    }
                    case MLX5_IB_ATTR_VAR_OBJ_ALLOC_FLAGS { self: input }
                    case MLX5_IB_ATTR_VAR_OBJ_ALLOC_MMAP_OFFSET,
                         MLX5_IB_ATTR_VAR_OBJ_ALLOC_MMAP_LENGTH,
                         MLX5_IB_ATTR_VAR_OBJ_ALLOC_PAGE_ID { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_VAR, MLX5_IB_METHOD_VAR_OBJ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_VAR_OBJ_DESTROY_HANDLE {
                        self: handle
                        releases virtio_region data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_PP, MLX5_IB_METHOD_PP_OBJ_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_PP_OBJ_ALLOC_HANDLE {
                        self: new_handle
                        creates packet_pacer new data
                    }
                    case MLX5_IB_ATTR_PP_OBJ_ALLOC_CTX, MLX5_IB_ATTR_PP_OBJ_ALLOC_FLAGS {
                        self: input
                    }
                    case MLX5_IB_ATTR_PP_OBJ_ALLOC_INDEX { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_PP, MLX5_IB_METHOD_PP_OBJ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_PP_OBJ_DESTROY_HANDLE {
                        self: handle
                        releases packet_pacer data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW, MLX5_IB_METHOD_CREATE_FLOW) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_CREATE_FLOW_HANDLE { self: new_handle; creates flow new data }
                    case MLX5_IB_ATTR_CREATE_FLOW_MATCHER, MLX5_IB_ATTR_CREATE_FLOW_DEST_QP,
                         MLX5_IB_ATTR_CREATE_FLOW_DEST_DEVX { self: handle }
                    case MLX5_IB_ATTR_CREATE_FLOW_MATCH_VALUE,
                         MLX5_IB_ATTR_CREATE_FLOW_ARR_FLOW_ACTIONS, MLX5_IB_ATTR_CREATE_FLOW_TAG,
                         MLX5_IB_ATTR_CREATE_FLOW_ARR_COUNTERS_DEVX,
                         MLX5_IB_ATTR_CREATE_FLOW_ARR_COUNTERS_DEVX_OFFSET,
                         MLX5_IB_ATTR_CREATE_FLOW_FLAGS { self: input }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW, MLX5_IB_METHOD_DESTROY_FLOW) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DESTROY_FLOW_HANDLE { self: handle; releases flow data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW_ACTION, MLX5_IB_METHOD_FLOW_ACTION_CREATE_MODIFY_HEADER) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_CREATE_MODIFY_HEADER_HANDLE {
                        self: new_handle
                        creates flow_action new data
                    }
                    case MLX5_IB_ATTR_CREATE_MODIFY_HEADER_ACTIONS_PRM,
                         MLX5_IB_ATTR_CREATE_MODIFY_HEADER_FT_TYPE { self: input }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW_ACTION, MLX5_IB_METHOD_FLOW_ACTION_CREATE_PACKET_REFORMAT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_CREATE_PACKET_REFORMAT_HANDLE {
                        self: new_handle
                        creates flow_action new data
                    }
                    case MLX5_IB_ATTR_CREATE_PACKET_REFORMAT_TYPE,
                         MLX5_IB_ATTR_CREATE_PACKET_REFORMAT_FT_TYPE,
                         MLX5_IB_ATTR_CREATE_PACKET_REFORMAT_DATA_BUF { self: input }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_FLOW_MATCHER, MLX5_IB_METHOD_FLOW_MATCHER_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_FLOW_MATCHER_CREATE_HANDLE {
                        self: new_handle
                        creates flow_matcher new data
                    }
                    case MLX5_IB_ATTR_FLOW_MATCHER_MATCH_MASK,
                         MLX5_IB_ATTR_FLOW_MATCHER_FLOW_TYPE,
                         MLX5_IB_ATTR_FLOW_MATCHER_MATCH_CRITERIA,
                         MLX5_IB_ATTR_FLOW_MATCHER_FLOW_FLAGS, MLX5_IB_ATTR_FLOW_MATCHER_FT_TYPE,
                         MLX5_IB_ATTR_FLOW_MATCHER_IB_PORT { self: input }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_FLOW_MATCHER, MLX5_IB_METHOD_FLOW_MATCHER_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_FLOW_MATCHER_DESTROY_HANDLE {
                        self: handle
                        releases flow_matcher data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_STEERING_ANCHOR, MLX5_IB_METHOD_STEERING_ANCHOR_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_STEERING_ANCHOR_CREATE_HANDLE {
                        self: new_handle
                        creates steering_anchor new data
                    }
                    case MLX5_IB_ATTR_STEERING_ANCHOR_FT_TYPE,
                         MLX5_IB_ATTR_STEERING_ANCHOR_PRIORITY { self: input }
                    case MLX5_IB_ATTR_STEERING_ANCHOR_FT_ID {
                        # Declared as an input, but the kernel writes through it as a pointer.
                        self: output
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_STEERING_ANCHOR, MLX5_IB_METHOD_STEERING_ANCHOR_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_STEERING_ANCHOR_DESTROY_HANDLE {
                        self: handle
                        releases steering_anchor data
                    }
                    default { self: other }
                }
            }
        }
        default { use devx_method(number, attrs, count) }
    }
}
