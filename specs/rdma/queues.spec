# Requests about receive queues, work requests and completions:
# drivers/infiniband/core/uverbs_cmd.c.
include <rdma/ib_user_ioctl_verbs.h>
import "drivers.spec"

# These bits are in the kernel's private include/rdma/ib_verbs.h.
const IB_SRQ_MAX_WR = 1 << 0
const IB_SRQ_LIMIT = 1 << 1
const IB_WQ_STATE = 1 << 0
const IB_WQ_CUR_STATE = 1 << 1
const IB_WQ_FLAGS = 1 << 2

shape create_srq_of_type = in struct ib_uverbs_create_xsrq {
    ignore response, user_handle
    if call.fd is arms_new_queues { in srq_limit }
    if srq_type == IB_UVERBS_SRQT_TM { in max_num_tags, cq_handle }
    if srq_type == IB_UVERBS_SRQT_XRC { in xrcd_handle, cq_handle }
    tail: in byte[]
}

shape modify_srq = in struct ib_uverbs_modify_srq {
    if attr_mask & IB_SRQ_MAX_WR { in max_wr }
    if attr_mask & IB_SRQ_LIMIT { in srq_limit }
    tail: in byte[]
}

shape modify_wq = in struct ib_uverbs_ex_modify_wq {
    if attr_mask & IB_WQ_STATE { in wq_state }
    if attr_mask & IB_WQ_CUR_STATE { in curr_wq_state }
    if attr_mask & IB_WQ_FLAGS { in flags, flags_mask }
    tail: in byte[]
}

# A send on a datagram queue pair reads `wr.ud` as well, but only the kernel knows the pair's type.
shape send_request = struct ib_uverbs_send_wr {
    ignore wr_id
    in num_sge, opcode, send_flags
    switch opcode {
        case IB_UVERBS_WR_SEND_WITH_IMM { in ex.imm_data }
        case IB_UVERBS_WR_SEND_WITH_INV { in ex.invalidate_rkey }
        case IB_UVERBS_WR_RDMA_WRITE, IB_UVERBS_WR_RDMA_READ {
            in wr.rdma.remote_addr, wr.rdma.rkey
        }
        case IB_UVERBS_WR_RDMA_WRITE_WITH_IMM { in ex.imm_data, wr.rdma.remote_addr, wr.rdma.rkey }
        case IB_UVERBS_WR_ATOMIC_FETCH_AND_ADD {
            in wr.atomic.remote_addr, wr.atomic.compare_add, wr.atomic.rkey
        }
        case IB_UVERBS_WR_ATOMIC_CMP_AND_SWP {
            in wr.atomic.remote_addr, wr.atomic.compare_add, wr.atomic.swap, wr.atomic.rkey
        }
    }
    ignore wr.rdma.reserved, wr.atomic.reserved
}

shape receive_request = struct ib_uverbs_recv_wr { in num_sge; ignore wr_id, reserved }

# All the scatter-gather entries follow the last work request.
fragment gather_list(requests, room, skipped, count) {
    requests + skipped -> in struct ib_uverbs_sge[count] within room - skipped named sg_list
}

shape post_send(size) = in struct ib_uverbs_post_send {
    ignore response
    send_wr: send_request[wr_count] step wqe_size
    use gather_list(&tail, size - sizeof(self), wr_count * wqe_size, sge_count)
}

shape post_receive(size) = in struct ib_uverbs_post_recv {
    ignore response
    recv_wr: receive_request[wr_count] step wqe_size
    use gather_list(&tail, size - sizeof(self), wr_count * wqe_size, sge_count)
}

shape post_shared_receive(size) = in struct ib_uverbs_post_srq_recv {
    ignore response
    recv: receive_request[wr_count] step wqe_size
    use gather_list(&tail, size - sizeof(self), wr_count * wqe_size, sge_count)
}

# When the driver refuses a work request, the response says which one.
fragment respond_to_post(response, response_size) {
    when true { response -> out byte[response_size] named response }
}

# The kernel writes as many completions as it has, whatever room the header claims.
fragment return_completions(response, wanted) {
    response -> struct ib_uverbs_poll_cq_resp named response {
        out count, reserved
        wc: out struct ib_uverbs_wc[wanted] filled count
    }
}
