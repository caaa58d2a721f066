# Methods of domains and of memory: drivers/infiniband/core/uverbs_std_types*.c.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/ib_user_ioctl_verbs.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "driver-methods.spec"
import "memory.spec"
import "objects.spec"

fragment memory_method(number, attrs, count) {
    dispatch number {
        case method(UVERBS_OBJECT_PD, UVERBS_METHOD_PD_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_PD_HANDLE {
                        self: handle
                        releases protection_domain data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_XRCD, UVERBS_METHOD_XRCD_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_XRCD_HANDLE { self: handle; releases xrc_domain data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_MW, UVERBS_METHOD_MW_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_MW_HANDLE { self: handle; releases memory_window data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_REG_MR) {
            let length = attribute(attrs, count, UVERBS_ATTR_REG_MR_LENGTH)
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_REG_MR_HANDLE {
                        self: new_handle
                        creates memory_region new data size length.data
                    }
                    case UVERBS_ATTR_REG_MR_PD_HANDLE, UVERBS_ATTR_REG_MR_DMA_HANDLE,
                         UVERBS_ATTR_REG_MR_FD { self: handle }
                    case UVERBS_ATTR_REG_MR_IOVA, UVERBS_ATTR_REG_MR_ADDR,
                         UVERBS_ATTR_REG_MR_LENGTH, UVERBS_ATTR_REG_MR_FD_OFFSET,
                         UVERBS_ATTR_REG_MR_ACCESS_FLAGS { self: input }
                    case UVERBS_ATTR_REG_MR_RESP_LKEY, UVERBS_ATTR_REG_MR_RESP_RKEY { self: output }
                    default { self: other }
                }
            }
            let start = attribute(attrs, count, UVERBS_ATTR_REG_MR_ADDR)
            let access = attribute(attrs, count, UVERBS_ATTR_REG_MR_ACCESS_FLAGS)
            if is_writable(access.data) { use lend_to_adapter(start.data, length.data) }
            use driver_attributes(IB_USER_VERBS_CMD_REG_MR, 0, attrs, count)
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_DM_MR_REG) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_REG_DM_MR_HANDLE {
                        self: new_handle
                        let length = attribute(attrs, count, UVERBS_ATTR_REG_DM_MR_LENGTH)
                        creates memory_region new data size length.data
                    }
                    case UVERBS_ATTR_REG_DM_MR_PD_HANDLE, UVERBS_ATTR_REG_DM_MR_DM_HANDLE {
                        self: handle
                    }
                    case UVERBS_ATTR_REG_DM_MR_OFFSET, UVERBS_ATTR_REG_DM_MR_LENGTH,
                         UVERBS_ATTR_REG_DM_MR_ACCESS_FLAGS { self: input }
                    case UVERBS_ATTR_REG_DM_MR_RESP_LKEY, UVERBS_ATTR_REG_DM_MR_RESP_RKEY {
                        self: output
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_REG_DMABUF_MR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_REG_DMABUF_MR_HANDLE {
                        self: new_handle
                        let length = attribute(attrs, count, UVERBS_ATTR_REG_DMABUF_MR_LENGTH)
                        creates memory_region new data size length.data
                    }
                    case UVERBS_ATTR_REG_DMABUF_MR_PD_HANDLE { self: handle }
                    case UVERBS_ATTR_REG_DMABUF_MR_OFFSET, UVERBS_ATTR_REG_DMABUF_MR_LENGTH,
                         UVERBS_ATTR_REG_DMABUF_MR_IOVA, UVERBS_ATTR_REG_DMABUF_MR_FD,
                         UVERBS_ATTR_REG_DMABUF_MR_ACCESS_FLAGS { self: input }
                    case UVERBS_ATTR_REG_DMABUF_MR_RESP_LKEY, UVERBS_ATTR_REG_DMABUF_MR_RESP_RKEY {
                        self: output
                    }
                    default { self: driver_attribute(number) }
                }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_MR_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_MR_HANDLE { self: handle; releases memory_region data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_ADVISE_MR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_ADVISE_MR_PD_HANDLE { self: handle }
                    case UVERBS_ATTR_ADVISE_MR_ADVICE, UVERBS_ATTR_ADVISE_MR_FLAGS { self: input }
                    case UVERBS_ATTR_ADVISE_MR_SGE_LIST {
                        if !is_inline(len) { data -> in struct ib_uverbs_sge[] within len }
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_MR, UVERBS_METHOD_QUERY_MR) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_MR_HANDLE { self: handle }
                    case UVERBS_ATTR_QUERY_MR_RESP_LKEY, UVERBS_ATTR_QUERY_MR_RESP_RKEY,
                         UVERBS_ATTR_QUERY_MR_RESP_LENGTH, UVERBS_ATTR_QUERY_MR_RESP_IOVA {
                        self: output
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DM, UVERBS_METHOD_DM_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_ALLOC_DM_HANDLE {
                        self: new_handle
                        let length = attribute(attrs, count, UVERBS_ATTR_ALLOC_DM_LENGTH)
                        creates device_memory new data size length.data
                    }
                    case UVERBS_ATTR_ALLOC_DM_LENGTH, UVERBS_ATTR_ALLOC_DM_ALIGNMENT { self: input }
                    default { self: driver_attribute(number) }
                }
            }
        }
        case method(UVERBS_OBJECT_DM, UVERBS_METHOD_DM_FREE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_FREE_DM_HANDLE { self: handle; releases device_memory data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DMAH, UVERBS_METHOD_DMAH_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_ALLOC_DMAH_HANDLE {
                        self: new_handle
                        creates dma_handle new data
                    }
                    case UVERBS_ATTR_ALLOC_DMAH_CPU_ID, UVERBS_ATTR_ALLOC_DMAH_TPH_MEM_TYPE,
                         UVERBS_ATTR_ALLOC_DMAH_PH { self: input }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DMAH, UVERBS_METHOD_DMAH_FREE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_FREE_DMA_HANDLE { self: handle; releases dma_handle data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DMABUF, UVERBS_METHOD_DMABUF_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_ALLOC_DMABUF_HANDLE { self: new_handle; creates fd new data }
                    case UVERBS_ATTR_ALLOC_DMABUF_PGOFF { self: input }
                    default { self: other }
                }
            }
        }
        default { use driver_method(number, attrs, count) }
    }
}
