# io_uring's three calls: io_uring/io_uring.c and io_uring/rsrc.c.
include <linux/filter.h>
include <linux/io_uring.h>
include <linux/io_uring/bpf_filter.h>
include <linux/io_uring/query.h>
include <linux/uio.h>
import "submission.spec"

# From Linux 6.3 and 6.5. A program may use them whatever headers built defcheck.
const BY_REGISTERED_RING = 1 << 31
const GIVES_ONLY_AN_INDEX = 1 << 15
const USES_PROGRAMS_MEMORY = 1 << 14
const HAS_NO_INDEX_ARRAY = 1 << 16
const NO_RING = 0xffffffff

syscall io_uring_setup(u32 entries, ptr params) {
    params -> struct io_uring_params {
        in flags, resv
        out sq_entries, cq_entries, features, cq_off
        if flags & HAS_NO_INDEX_ARRAY { shared sq_off } else { out sq_off }
        if flags & USES_PROGRAMS_MEMORY {
            &sq_off + sizeof(sq_off) - sizeof(u64) -> in u64 named sq_user_addr
            &cq_off + sizeof(cq_off) - sizeof(u64) -> in u64 named cq_user_addr
        }
        if flags & IORING_SETUP_CQSIZE { in cq_entries }
        if flags & IORING_SETUP_SQPOLL { in sq_thread_idle }
        if flags & IORING_SETUP_SQ_AFF { in sq_thread_cpu }
        if flags & IORING_SETUP_ATTACH_WQ { in wq_fd }
        if !(flags & GIVES_ONLY_AN_INDEX) { creates fd ret }
    }
}

syscall io_uring_enter(uint fd, u32 to_submit, u32 min_complete, u32 flags, ptr arg, size argsz) {
    repeat submissions(to_submit) { submission(index) -> submitted }
    if flags & IORING_ENTER_GETEVENTS {
        in min_complete, arg
        if arg { in argsz }
        if !(flags & IORING_ENTER_EXT_ARG) {
            arg -> in u64 within argsz
        } else if argsz == sizeof(struct io_uring_getevents_arg) {
            arg -> in struct io_uring_getevents_arg {
                sigmask -> in u64
                if sigmask { in sigmask_sz }
                in min_wait_usec
                ts -> timespec64_in
            }
        }
    }
}

# Registering a buffer pins it. Its bytes are checked when a request uses them.
shape pinned_buffers(count) = in struct iovec[count] {
    when false { iov_base -> out byte[iov_len] }
}

# `id` and `mmap_offset` must start as zero.
shape region = in struct io_uring_region_desc { inout id, mmap_offset }
shape receive_area = in struct io_uring_zcrx_area_reg {
    inout rq_area_token
    if !(flags & IORING_ZCRX_AREA_DMABUF) { when ret == 0 { addr -> shared byte[len] } }
    in addr
}
shape restrictions(count) = struct io_uring_restriction[count] { in opcode, register_op; ignore * }

syscall io_uring_register(uint fd, uint opcode, ptr arg, uint nr_args) {
    let command = opcode & ~BY_REGISTERED_RING
    dispatch command {
        case IORING_UNREGISTER_BUFFERS, IORING_UNREGISTER_FILES, IORING_UNREGISTER_EVENTFD,
             IORING_REGISTER_PERSONALITY, IORING_UNREGISTER_PERSONALITY,
             IORING_REGISTER_ENABLE_RINGS, IORING_UNREGISTER_IOWQ_AFF {
            in arg
        }
        case IORING_REGISTER_BUFFERS { arg -> pinned_buffers(nr_args) }
        case IORING_REGISTER_FILES { arg -> in int[nr_args] }
        case IORING_REGISTER_FILES_UPDATE {
            arg -> in struct io_uring_rsrc_update { data -> in int[nr_args] }
        }
        case IORING_REGISTER_BUFFERS2, IORING_REGISTER_FILES2 {
            arg -> in struct io_uring_rsrc_register within nr_args {
                if command == IORING_REGISTER_FILES2 {
                    data -> in int[nr]
                } else {
                    data -> pinned_buffers(nr)
                }
                tags -> in u64[nr]
            }
        }
        case IORING_REGISTER_BUFFERS_UPDATE, IORING_REGISTER_FILES_UPDATE2 {
            arg -> in struct io_uring_rsrc_update2 within nr_args {
                if command == IORING_REGISTER_FILES_UPDATE2 {
                    data -> in int[nr]
                } else {
                    data -> pinned_buffers(nr)
                }
                tags -> in u64[nr]
            }
        }
        case IORING_REGISTER_EVENTFD, IORING_REGISTER_EVENTFD_ASYNC { arg -> in int }

        # The buffer must be all zeros.
        case IORING_REGISTER_PROBE {
            arg -> inout byte[sizeof(struct io_uring_probe) +
                              nr_args * sizeof(struct io_uring_probe_op)]
        }
        case IORING_REGISTER_RESTRICTIONS {
            # With no ring, they are the task's, and follow a header.
            if fd == NO_RING && defined(struct io_uring_task_restriction) {
                arg -> in struct io_uring_task_restriction { restrictions: restrictions(nr_res) }
            } else if fd != NO_RING {
                arg -> restrictions(nr_args)
            }
        }
        case IORING_REGISTER_IOWQ_AFF { arg -> in byte[min(nr_args, sizeof(long))] }
        case IORING_REGISTER_IOWQ_MAX_WORKERS { arg -> inout u32[2] }
        case IORING_REGISTER_RING_FDS {
            arg -> in struct io_uring_rsrc_update[nr_args] { inout offset }
        }
        case IORING_UNREGISTER_RING_FDS { arg -> in struct io_uring_rsrc_update[nr_args] }
        case IORING_REGISTER_PBUF_RING {
            arg -> in struct io_uring_buf_reg { in flags, min_left }
        }
        case IORING_UNREGISTER_PBUF_RING {
            arg -> in struct io_uring_buf_reg { ignore ring_addr, ring_entries, min_left; in flags }
        }
        case IORING_REGISTER_SYNC_CANCEL {
            arg -> struct io_uring_sync_cancel_reg {
                in flags, timeout, pad, pad2
                if flags & IORING_ASYNC_CANCEL_OP { in opcode }
                if flags & IORING_ASYNC_CANCEL_FD { in fd } else if !flags { in addr }
                ignore *
            }
        }
        case IORING_REGISTER_FILE_ALLOC_RANGE { arg -> in struct io_uring_file_index_range }

        since 6.8 case IORING_REGISTER_PBUF_STATUS {
            arg -> in struct io_uring_buf_status { out head }
        }
        since 6.9 case IORING_REGISTER_NAPI {
            arg -> inout struct io_uring_napi { in opcode, op_param }
        }
        since 6.9 case IORING_UNREGISTER_NAPI { arg -> out struct io_uring_napi }
        since 6.12 case IORING_REGISTER_CLOCK { arg -> in struct io_uring_clock_register }
        since 6.12 case IORING_REGISTER_CLONE_BUFFERS {
            arg -> in struct io_uring_clone_buffers { in src_off, dst_off, nr }
        }
        case IORING_REGISTER_SEND_MSG_RING {
            arg -> struct io_uring_sqe { in opcode, flags, fd, addr, msg_ring_flags; ignore * }
        }
        case IORING_REGISTER_RESIZE_RINGS {
            arg -> out struct io_uring_params {
                in flags, sq_entries
                if flags & IORING_SETUP_CQSIZE { in cq_entries }
            }
        }
        case IORING_REGISTER_MEM_REGION {
            arg -> in struct io_uring_mem_region_reg { region_uptr -> region }
        }
        case IORING_REGISTER_ZCRX_IFQ {
            arg -> out struct io_uring_zcrx_ifq_reg {
                in if_idx, if_rxq, rq_entries, flags, zcrx_id, __resv
                region_ptr -> region
                area_ptr -> receive_area
                event_desc -> in struct zcrx_event_desc { ignore user_data }
            }
        }
        case IORING_REGISTER_ZCRX_CTRL {
            arg -> struct zcrx_ctrl {
                in zcrx_id, op, __resv
                switch op {
                    case ZCRX_CTRL_FLUSH_RQ { in zc_flush }
                    case ZCRX_CTRL_ARM_EVENT { in zc_arm_event }
                    case ZCRX_CTRL_EXPORT { zc_export { inout *; creates fd zcrx_fd } }
                    case ZCRX_CTRL_ADD_AREA { zc_area { area_ptr -> receive_area; in * } }
                }
            }
        }
        case IORING_REGISTER_QUERY {
            arg -> in struct io_uring_query_hdr linked next_entry {
                inout size, result
                query_data -> out byte[old size]
            }
        }
        case IORING_REGISTER_BPF_FILTER {
            arg -> in struct io_uring_bpf {
                filter { filter_ptr -> in struct sock_filter[filter_len]; in * }
            }
        }
    }
}
