# RDMA_VERBS_IOCTL, which carries a method and its attributes:
# drivers/infiniband/core/uverbs_ioctl.c.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "device-methods.spec"
import "../common/devices.spec"
import "memory-methods.spec"
import "queue-methods.spec"

ioctl RDMA_VERBS_IOCTL on uverbs -> in struct ib_uverbs_ioctl_hdr {
    # The kernel reads no attribute unless the length agrees.
    let count = length == sizeof(self) + num_attrs * sizeof(struct ib_uverbs_attr) ? num_attrs : 0
    let number = method(object_id, method_id)
    attrs: struct ib_uverbs_attr[count] {
        in attr_id, len, attr_data.reserved
        when true { inout flags }
        ignore data
    }
    switch object_id {
        case UVERBS_OBJECT_CQ, UVERBS_OBJECT_QP, UVERBS_OBJECT_SRQ, UVERBS_OBJECT_WQ,
             UVERBS_OBJECT_RWQ_IND_TBL, UVERBS_OBJECT_AH {
            use queue_method(number, &attrs, count)
        }
        case UVERBS_OBJECT_PD, UVERBS_OBJECT_XRCD, UVERBS_OBJECT_MR, UVERBS_OBJECT_MW,
             UVERBS_OBJECT_DM, UVERBS_OBJECT_DMAH, UVERBS_OBJECT_DMABUF {
            use memory_method(number, &attrs, count)
        }
        default { use device_method(number, &attrs, count) }
    }
}
