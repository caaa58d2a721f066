# libibverbs: work requests and completions. From rdma-core's manual pages, libibverbs/cmd.c and the
# rxe and mlx5 providers. A `wr_id` is opaque to them all.
# An address in a scatter list means something only with its key, so the hooks check those buffers.
include <infiniband/verbs.h>
library "libibverbs.so.1"

shape registered_buffer = struct ibv_sge {
    in length
    if length { in addr, lkey }
}

shape window = struct ibv_mw_bind_info {
    in length
    if length { in mr, addr, mw_access_flags }
}

const is_send(opcode) = opcode == IBV_WR_SEND || opcode == IBV_WR_SEND_WITH_IMM ||
                        opcode == IBV_WR_SEND_WITH_INV || opcode == IBV_WR_TSO
const is_write(opcode) = opcode == IBV_WR_RDMA_WRITE || opcode == IBV_WR_RDMA_WRITE_WITH_IMM

shape send_requests(pair_type) = ignore struct ibv_send_wr linked next {
    in next, opcode, send_flags, num_sge
    if send_flags & IBV_SEND_INLINE && (is_send(opcode) || is_write(opcode)) {
        sg_list -> ignore struct ibv_sge[num_sge] { in length; addr -> in byte[length] }
    } else {
        sg_list -> struct ibv_sge[num_sge] { self: registered_buffer }
    }
    switch opcode {
        case IBV_WR_SEND_WITH_IMM, IBV_WR_RDMA_WRITE_WITH_IMM { in imm_data }
        case IBV_WR_SEND_WITH_INV, IBV_WR_LOCAL_INV { in invalidate_rkey }
        case IBV_WR_ATOMIC_FETCH_AND_ADD { in wr.atomic.remote_addr, wr.atomic.rkey, wr.atomic.compare_add }
        case IBV_WR_ATOMIC_CMP_AND_SWP { in wr.atomic }
        case IBV_WR_ATOMIC_WRITE { in wr.rdma }
        case IBV_WR_BIND_MW { in bind_mw.mw, bind_mw.rkey; bind_mw.bind_info: window }
        case IBV_WR_TSO { tso { hdr -> in byte[hdr_sz]; in * } }
    }
    # The peer looks at the target only if there are bytes to move.
    if (is_write(opcode) || opcode == IBV_WR_RDMA_READ) && num_sge { in wr.rdma }
    if pair_type == IBV_QPT_UD { in wr.ud.ah, wr.ud.remote_qpn, wr.ud.remote_qkey }
    if pair_type == IBV_QPT_XRC_SEND && opcode != IBV_WR_BIND_MW && opcode != IBV_WR_LOCAL_INV {
        in qp_type.xrc.remote_srqn
    }
}

shape receive_requests = struct ibv_recv_wr linked next {
    ignore wr_id
    in next, num_sge
    sg_list -> struct ibv_sge[num_sge] { self: registered_buffer }
}

function ibv_post_send(qp, wr -> send_requests(view(struct ibv_qp, qp).qp_type),
    bad_wr) succeeds ret == 0 through struct ibv_context_ops.post_send before dc_verbs_posting_sends after dc_verbs_posted
function ibv_post_recv(qp, wr -> receive_requests,
    bad_wr) succeeds ret == 0 through struct ibv_context_ops.post_recv before dc_verbs_posting_receives after dc_verbs_posted
function ibv_post_srq_recv(srq, wr -> receive_requests,
    bad_wr) succeeds ret == 0 through struct ibv_context_ops.post_srq_recv before dc_verbs_posting_shared after dc_verbs_posted
function ibv_post_wq_recv(wq, wr -> receive_requests,
    bad_wr) succeeds ret == 0 through struct ibv_wq.post_recv before dc_verbs_posting_shared after dc_verbs_posted

function ibv_post_srq_ops(srq, op -> ignore struct ibv_ops_wr linked next {
    in next, opcode, flags
    if flags & IBV_OPS_TM_SYNC { in tm.unexpected_cnt }
    if opcode == IBV_WR_TAG_DEL { in tm.handle }
    if opcode == IBV_WR_TAG_ADD {
        tm.add {
            ignore recv_wr_id
            in num_sge, tag, mask
            sg_list -> struct ibv_sge[num_sge] { self: registered_buffer }
        }
    }
}, bad_op) through struct verbs_context.post_srq_ops

function ibv_bind_mw(qp, mw, mw_bind -> struct ibv_mw_bind {
    ignore wr_id
    in send_flags
    bind_info: window
}) succeeds ret == 0 through struct ibv_context_ops.bind_mw before dc_verbs_binding_window

# Each of these starts a request, which takes the flags that the program left in the queue pair.
shape builder = ignore struct ibv_qp_ex { in wr_flags }

function ibv_wr_send(qp -> builder) through struct ibv_qp_ex.wr_send before dc_verbs_building_send
function ibv_wr_send_imm(qp -> builder, imm_data) through struct ibv_qp_ex.wr_send_imm before dc_verbs_building_send
function ibv_wr_send_inv(qp -> builder, invalidate_rkey) through struct ibv_qp_ex.wr_send_inv before dc_verbs_building_send
function ibv_wr_send_tso(qp -> builder, hdr -> in byte[hdr_sz], hdr_sz, mss) through struct ibv_qp_ex.wr_send_tso before dc_verbs_building_send
function ibv_wr_rdma_write(qp -> builder, rkey, remote_addr) through struct ibv_qp_ex.wr_rdma_write before dc_verbs_building_send
function ibv_wr_rdma_write_imm(qp -> builder, rkey, remote_addr, imm_data) through struct ibv_qp_ex.wr_rdma_write_imm before dc_verbs_building_send
function ibv_wr_rdma_read(qp -> builder, rkey, remote_addr) through struct ibv_qp_ex.wr_rdma_read before dc_verbs_building_fetch
function ibv_wr_atomic_cmp_swp(qp -> builder, rkey, remote_addr, compare, swap) through struct ibv_qp_ex.wr_atomic_cmp_swp before dc_verbs_building_fetch
function ibv_wr_atomic_fetch_add(qp -> builder, rkey, remote_addr, add) through struct ibv_qp_ex.wr_atomic_fetch_add before dc_verbs_building_fetch
function ibv_wr_atomic_write(qp -> builder, rkey, remote_addr, atomic_wr -> in u64) through struct ibv_qp_ex.wr_atomic_write before dc_verbs_building_other
function ibv_wr_bind_mw(qp -> builder, mw, rkey, bind_info -> window) through struct ibv_qp_ex.wr_bind_mw before dc_verbs_building_other
function ibv_wr_local_inv(qp -> builder, invalidate_rkey) through struct ibv_qp_ex.wr_local_inv before dc_verbs_building_other

function ibv_wr_set_ud_addr(qp, ah, remote_qpn, remote_qkey) through struct ibv_qp_ex.wr_set_ud_addr
function ibv_wr_set_xrc_srqn(qp, remote_srqn) through struct ibv_qp_ex.wr_set_xrc_srqn
function ibv_wr_set_inline_data(qp, addr -> in byte[length], length) through struct ibv_qp_ex.wr_set_inline_data
function ibv_wr_set_inline_data_list(qp, num_buf, buf_list -> struct ibv_data_buf[num_buf] {
    in length
    addr -> in byte[length]
}) through struct ibv_qp_ex.wr_set_inline_data_list
function ibv_wr_set_sge(qp, lkey, addr, length) through struct ibv_qp_ex.wr_set_sge before dc_verbs_setting_buffer {
    if length { in lkey, addr }
}
function ibv_wr_set_sge_list(qp, num_sge, sg_list -> struct ibv_sge[num_sge] {
    self: registered_buffer
}) through struct ibv_qp_ex.wr_set_sge_list before dc_verbs_setting_buffers

function ibv_wr_complete(qp) succeeds ret == 0 through struct ibv_qp_ex.wr_complete before dc_verbs_posting_built after dc_verbs_posted_built
function ibv_wr_abort(qp) through struct ibv_qp_ex.wr_abort before dc_verbs_dropping_built

# The hook takes back the fields that a failed completion does not have.
function ibv_poll_cq(cq, num_entries,
    wc -> out struct ibv_wc[num_entries] filled ret) through struct ibv_context_ops.poll_cq after dc_verbs_polled

function ibv_start_poll(cq, attr -> in struct ibv_poll_cq_attr) succeeds ret == 0 through struct ibv_cq_ex.start_poll after dc_verbs_polled_one
function ibv_next_poll(cq) succeeds ret == 0 through struct ibv_cq_ex.next_poll after dc_verbs_polled_one
function ibv_wc_read_opcode(cq) through struct ibv_cq_ex.read_opcode after dc_verbs_read_field
function ibv_wc_read_byte_len(cq) through struct ibv_cq_ex.read_byte_len after dc_verbs_read_field
function ibv_wc_read_imm_data(cq) through struct ibv_cq_ex.read_imm_data after dc_verbs_read_field
function ibv_wc_read_src_qp(cq) through struct ibv_cq_ex.read_src_qp after dc_verbs_read_field
function ibv_wc_read_wc_flags(cq) through struct ibv_cq_ex.read_wc_flags after dc_verbs_read_field
function ibv_wc_read_tm_info(cq, tm_info -> out struct ibv_wc_tm_info) through struct ibv_cq_ex.read_tm_info
