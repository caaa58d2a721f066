# Requests about memory regions: drivers/infiniband/core/uverbs_cmd.c.
include <rdma/ib_user_ioctl_verbs.h>
import "objects.spec"

const IB_MR_REREG_TRANS = 1 << 0
const IB_MR_REREG_PD = 1 << 1
const IB_MR_REREG_ACCESS = 1 << 2

const is_writable(access) = access & (IB_UVERBS_ACCESS_LOCAL_WRITE | IB_UVERBS_ACCESS_REMOTE_WRITE |
                                      IB_UVERBS_ACCESS_REMOTE_ATOMIC | IB_UVERBS_ACCESS_MW_BIND)

shape register_region(answer) = in struct ib_uverbs_reg_mr {
    ignore response
    tail: in byte[]
    if is_writable(access_flags) { use lend_to_adapter(start, length) }
    creates memory_region view(struct ib_uverbs_reg_mr_resp, answer).mr_handle size length
}

shape reregister_region = struct ib_uverbs_rereg_mr {
    ignore response
    in mr_handle, flags
    tail: in byte[]
    if flags & IB_MR_REREG_PD { in pd_handle }
    if flags & IB_MR_REREG_ACCESS { in access_flags }
    if flags & IB_MR_REREG_TRANS {
        in start, length, hca_va
        # Without new access flags the old ones hold, and those may well allow writing.
        if !(flags & IB_MR_REREG_ACCESS) || is_writable(access_flags) {
            use lend_to_adapter(start, length)
        }
        releases memory_region mr_handle
        creates memory_region mr_handle size length
    }
}
