# io_uring's three calls: io_uring/io_uring.c and io_uring/rsrc.c.
include <linux/io_uring.h>
include <linux/uio.h>
import "submission.spec"

# From Linux 6.3 and 6.5. A program may use them whatever headers built defcheck.
const BY_REGISTERED_RING = 1 << 31
const GIVES_ONLY_AN_INDEX = 1 << 15
const USES_PROGRAMS_MEMORY = 1 << 14

syscall io_uring_setup(u32 entries, ptr params) {
    params -> struct io_uring_params {
        in flags, resv
        out sq_entries, cq_entries, features, sq_off, cq_off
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
                ts -> timespec64_in
            }
        }
    }
}

# Registering a buffer pins it. Its bytes are checked when a request uses them.
shape pinned_buffers(count) = in struct iovec[count] {
    when false { iov_base -> out byte[iov_len] }
}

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
            arg -> struct io_uring_restriction[nr_args] { in opcode, register_op; ignore * }
        }
        case IORING_REGISTER_IOWQ_AFF { arg -> in byte[min(nr_args, sizeof(long))] }
        case IORING_REGISTER_IOWQ_MAX_WORKERS { arg -> inout u32[2] }
        case IORING_REGISTER_RING_FDS {
            arg -> in struct io_uring_rsrc_update[nr_args] { inout offset }
        }
        case IORING_UNREGISTER_RING_FDS { arg -> in struct io_uring_rsrc_update[nr_args] }
        case IORING_REGISTER_PBUF_RING { arg -> in struct io_uring_buf_reg }
        case IORING_UNREGISTER_PBUF_RING {
            arg -> in struct io_uring_buf_reg { ignore ring_addr, ring_entries }
        }
        case IORING_REGISTER_SYNC_CANCEL {
            arg -> struct io_uring_sync_cancel_reg {
                in flags, timeout, pad
                if flags & IORING_ASYNC_CANCEL_FD { in fd } else if !flags { in addr }
                ignore *
            }
        }
        case IORING_REGISTER_FILE_ALLOC_RANGE { arg -> in struct io_uring_file_index_range }

        since 6.8 case IORING_REGISTER_PBUF_STATUS {
            arg -> in struct io_uring_buf_status { out head }
        }
        since 6.9 case IORING_REGISTER_NAPI { arg -> inout struct io_uring_napi }
        since 6.9 case IORING_UNREGISTER_NAPI { arg -> out struct io_uring_napi }
        since 6.12 case IORING_REGISTER_CLOCK { arg -> in struct io_uring_clock_register }
        since 6.12 case IORING_REGISTER_CLONE_BUFFERS { arg -> in struct io_uring_clone_buffers }
    }
}
