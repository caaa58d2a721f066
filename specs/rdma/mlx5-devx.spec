# mlx5's direct firmware commands: drivers/infiniband/hw/mlx5/devx.c.
include <rdma/mlx5_user_ioctl_cmds.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "memory.spec"
import "objects.spec"

resource devx_object "mlx5 DEVX object"
resource devx_memory "mlx5 DEVX memory"

fragment devx_method(number, attrs, count) {
    dispatch number {
        case method(MLX5_IB_OBJECT_DEVX, MLX5_IB_METHOD_DEVX_OTHER) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OTHER_CMD_IN { self: input }
                    case MLX5_IB_ATTR_DEVX_OTHER_CMD_OUT { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX, MLX5_IB_METHOD_DEVX_QUERY_UAR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_QUERY_UAR_USER_IDX { self: input }
                    case MLX5_IB_ATTR_DEVX_QUERY_UAR_DEV_IDX { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX, MLX5_IB_METHOD_DEVX_QUERY_EQN) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_QUERY_EQN_USER_VEC { self: input }
                    case MLX5_IB_ATTR_DEVX_QUERY_EQN_DEV_EQN { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX, MLX5_IB_METHOD_DEVX_SUBSCRIBE_EVENT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_SUBSCRIBE_EVENT_FD_HANDLE,
                         MLX5_IB_ATTR_DEVX_SUBSCRIBE_EVENT_OBJ_HANDLE { self: handle }
                    case MLX5_IB_ATTR_DEVX_SUBSCRIBE_EVENT_TYPE_NUM_LIST,
                         MLX5_IB_ATTR_DEVX_SUBSCRIBE_EVENT_FD_NUM { self: input }
                    case MLX5_IB_ATTR_DEVX_SUBSCRIBE_EVENT_COOKIE {}
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_OBJ, MLX5_IB_METHOD_DEVX_OBJ_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OBJ_CREATE_HANDLE {
                        self: new_handle
                        creates devx_object new data
                    }
                    case MLX5_IB_ATTR_DEVX_OBJ_CREATE_CMD_IN { self: input }
                    case MLX5_IB_ATTR_DEVX_OBJ_CREATE_CMD_OUT { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_OBJ, MLX5_IB_METHOD_DEVX_OBJ_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OBJ_DESTROY_HANDLE {
                        self: handle
                        releases devx_object data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_OBJ, MLX5_IB_METHOD_DEVX_OBJ_MODIFY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OBJ_MODIFY_HANDLE { self: handle }
                    case MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_IN { self: input }
                    case MLX5_IB_ATTR_DEVX_OBJ_MODIFY_CMD_OUT { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_OBJ, MLX5_IB_METHOD_DEVX_OBJ_QUERY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_HANDLE { self: handle }
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_CMD_IN { self: input }
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_CMD_OUT { self: output }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_OBJ, MLX5_IB_METHOD_DEVX_OBJ_ASYNC_QUERY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_ASYNC_HANDLE,
                         MLX5_IB_ATTR_DEVX_OBJ_QUERY_ASYNC_FD { self: handle }
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_ASYNC_CMD_IN,
                         MLX5_IB_ATTR_DEVX_OBJ_QUERY_ASYNC_OUT_LEN { self: input }
                    case MLX5_IB_ATTR_DEVX_OBJ_QUERY_ASYNC_WR_ID {}
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_UMEM, MLX5_IB_METHOD_DEVX_UMEM_REG) {
            let length = attribute(attrs, count, MLX5_IB_ATTR_DEVX_UMEM_REG_LEN).data
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_UMEM_REG_HANDLE {
                        self: new_handle
                        creates devx_memory new data size length
                    }
                    case MLX5_IB_ATTR_DEVX_UMEM_REG_DMABUF_FD { self: handle }
                    case MLX5_IB_ATTR_DEVX_UMEM_REG_ADDR, MLX5_IB_ATTR_DEVX_UMEM_REG_LEN,
                         MLX5_IB_ATTR_DEVX_UMEM_REG_ACCESS,
                         MLX5_IB_ATTR_DEVX_UMEM_REG_PGSZ_BITMAP { self: input }
                    case MLX5_IB_ATTR_DEVX_UMEM_REG_OUT_ID { self: output }
                    default { self: other }
                }
            }
            let is_dmabuf = &attribute(attrs, count, MLX5_IB_ATTR_DEVX_UMEM_REG_DMABUF_FD)
            let access = attribute(attrs, count, MLX5_IB_ATTR_DEVX_UMEM_REG_ACCESS).data
            let start = attribute(attrs, count, MLX5_IB_ATTR_DEVX_UMEM_REG_ADDR).data
            if !is_dmabuf && is_writable(access) { use lend_to_adapter(start, length) }
        }
        case method(MLX5_IB_OBJECT_DEVX_UMEM, MLX5_IB_METHOD_DEVX_UMEM_DEREG) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_UMEM_DEREG_HANDLE {
                        self: handle
                        releases devx_memory data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_ASYNC_CMD_FD, MLX5_IB_METHOD_DEVX_ASYNC_CMD_FD_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_ASYNC_CMD_FD_ALLOC_HANDLE {
                        self: new_handle
                        creates fd new data
                    }
                    default { self: other }
                }
            }
        }
        case method(MLX5_IB_OBJECT_DEVX_ASYNC_EVENT_FD, MLX5_IB_METHOD_DEVX_ASYNC_EVENT_FD_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case MLX5_IB_ATTR_DEVX_ASYNC_EVENT_FD_ALLOC_HANDLE {
                        self: new_handle
                        creates fd new data
                    }
                    case MLX5_IB_ATTR_DEVX_ASYNC_EVENT_FD_ALLOC_FLAGS { self: input }
                    default { self: other }
                }
            }
        }
        default { use unknown_method(number, attrs, count) }
    }
}
