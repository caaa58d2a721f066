# An io_uring submission, by opcode: the *_prep functions in io_uring/.
#
# Entries lie in a mapping that starts as zeros, so a field is undefined only if the program stored
# an undefined value in it. What a request will write is defined at submission: its completion may
# be seen with no call, and a request that is linked to it may pass the data on.
include <asm/siginfo.h>
include <linux/eventpoll.h>
include <linux/futex.h>
include <linux/io_uring.h>
include <linux/openat2.h>
include <linux/stat.h>
include <linux/uio.h>
import "../common/iovec.spec"
import "../net/netlink.spec"
import "../net/sockets.spec"
import "../common/time-types.spec"

# Socket layouts depend on the descriptor, and an index into the ring's own table is none.
const socket_of(flags, fd) = flags & IOSQE_FIXED_FILE ? -1 : fd
fd any_socket = domain >= 0

shape submitted = struct io_uring_sqe {
    in opcode, flags, ioprio, personality
    ignore user_data
    let picks_buffer = flags & IOSQE_BUFFER_SELECT
    if picks_buffer { in buf_group }
    dispatch opcode {
        case IORING_OP_NOP, IORING_OP_NOP128 {}
        case IORING_OP_READ, IORING_OP_READ_FIXED {
            in fd, off, len, rw_flags
            if opcode == IORING_OP_READ_FIXED { in buf_index }
            if !picks_buffer { addr -> async byte[len] }
        }
        case IORING_OP_READV {
            in fd, off, len, rw_flags
            if picks_buffer {
                addr -> struct iovec { in iov_len; ignore iov_base }
            } else {
                addr -> scattered_later(len)
            }
        }
        case IORING_OP_WRITE, IORING_OP_WRITE_FIXED {
            in fd, off, len, rw_flags
            if opcode == IORING_OP_WRITE_FIXED { in buf_index }
            addr -> in byte[len]
        }
        case IORING_OP_WRITEV { in fd, off, len, rw_flags; addr -> gathered(len) }
        case IORING_OP_READV_FIXED {
            in fd, off, len, rw_flags, buf_index
            addr -> scattered_later(len)
        }
        case IORING_OP_WRITEV_FIXED { in fd, off, len, rw_flags, buf_index; addr -> gathered(len) }
        case IORING_OP_FSYNC, IORING_OP_SYNC_FILE_RANGE, IORING_OP_FADVISE, IORING_OP_FALLOCATE,
             IORING_OP_SOCKET, IORING_OP_SHUTDOWN, IORING_OP_CLOSE {
            in fd, off, addr, len, rw_flags, buf_index, file_index
        }
        case IORING_OP_POLL_ADD { in fd, off, addr, len, poll32_events, buf_index }
        case IORING_OP_SPLICE, IORING_OP_TEE {
            in fd, off, splice_off_in, len, splice_flags, splice_fd_in
        }
        case IORING_OP_MADVISE { in addr, len, fadvise_advice }

        case IORING_OP_SEND, IORING_OP_SEND_ZC {
            in fd, len, msg_flags, addr2
            if picks_buffer {
            } else if ioprio & IORING_SEND_VECTORIZED {
                addr -> gathered(len)
            } else if socket_of(flags, fd) is netlink {
                addr -> netlink_messages(fd, len)
            } else {
                addr -> in byte[len]
            }
            if addr2 { in addr_len; addr2 -> destination(socket_of(flags, fd)) within addr_len }
        }
        case IORING_OP_SENDMSG, IORING_OP_SENDMSG_ZC {
            in fd, msg_flags
            addr -> sent_message(socket_of(flags, fd))
        }
        case IORING_OP_RECV { in fd, len, msg_flags; if !picks_buffer { addr -> async byte[len] } }
        case IORING_OP_RECVMSG {
            in fd, msg_flags
            addr -> message_received_later(picks_buffer, ioprio & IORING_RECV_MULTISHOT)
        }
        case IORING_OP_ACCEPT {
            in fd, accept_flags, file_index, addr
            if addr { addr2 -> in int; addr -> async byte[view(int, addr2)] }
        }
        case IORING_OP_CONNECT {
            in fd, addr2
            addr -> peer_address(socket_of(flags, fd)) within addr2
        }

        # These name another request by its user_data, which is compared whole.
        case IORING_OP_POLL_REMOVE { in addr, len, poll32_events }
        case IORING_OP_ASYNC_CANCEL {
            in cancel_flags
            if cancel_flags & IORING_ASYNC_CANCEL_FD { in fd } else if !cancel_flags { in addr }
        }
        case IORING_OP_TIMEOUT_REMOVE {
            in addr, timeout_flags
            if timeout_flags & IORING_TIMEOUT_UPDATE_MASK {
                if timeout_flags & IORING_TIMEOUT_IMMEDIATE_ARG {
                    in addr2
                } else {
                    addr2 -> timespec64_in
                }
            }
        }
        case IORING_OP_TIMEOUT, IORING_OP_LINK_TIMEOUT {
            in off, len, timeout_flags
            if timeout_flags & IORING_TIMEOUT_IMMEDIATE_ARG {
                in addr
            } else {
                addr -> timespec64_in
            }
        }

        case IORING_OP_OPENAT { in fd, open_flags, file_index; addr -> in string }
        case IORING_OP_OPENAT2 {
            in fd, len, file_index
            addr -> in string
            addr2 -> in struct open_how within len { tail: in byte[] }
        }
        case IORING_OP_STATX {
            in fd, len, statx_flags
            addr -> in string
            addr2 -> async struct statx
        }
        case IORING_OP_UNLINKAT, IORING_OP_MKDIRAT { in fd, len, rw_flags; addr -> in string }
        case IORING_OP_RENAMEAT, IORING_OP_LINKAT, IORING_OP_SYMLINKAT {
            in fd, len, rw_flags
            addr -> in string
            addr2 -> in string
        }
        case IORING_OP_SETXATTR, IORING_OP_FSETXATTR {
            in len, xattr_flags
            if opcode == IORING_OP_SETXATTR { addr3 -> in string } else { in fd }
            addr -> in string
            addr2 -> in byte[len]
        }
        case IORING_OP_GETXATTR, IORING_OP_FGETXATTR {
            in len, xattr_flags
            if opcode == IORING_OP_GETXATTR { addr3 -> in string } else { in fd }
            addr -> in string
            addr2 -> async byte[len]
        }
        case IORING_OP_EPOLL_CTL {
            in fd, off, len
            if len != EPOLL_CTL_DEL { addr -> struct epoll_event { in events; ignore data } }
        }

        # Here `fd` counts the buffers.
        case IORING_OP_PROVIDE_BUFFERS { in fd, off, len, buf_group; addr -> async byte[fd * len] }
        case IORING_OP_REMOVE_BUFFERS { in fd, buf_group }
        case IORING_OP_FILES_UPDATE { in off, len; addr -> in int[len] }
        case IORING_OP_MSG_RING { in fd, addr, msg_ring_flags, file_index }

        # Except on a socket, the rest of the entry is the driver's own.
        case IORING_OP_URING_CMD, IORING_OP_URING_CMD128 {
            in fd, cmd_op, uring_cmd_flags
            if socket_of(flags, fd) is any_socket {
                switch cmd_op {
                    case SOCKET_URING_OP_GETSOCKOPT {
                        in level, optname, optlen
                        optval -> async byte[optlen]
                    }
                    case SOCKET_URING_OP_SETSOCKOPT {
                        in level, optname, optlen
                        if optlen <= sizeof(int) { optval -> in byte[optlen] }
                    }
                    case SOCKET_URING_OP_GETSOCKNAME {
                        in optlen
                        addr3 -> in int
                        addr -> async byte[view(int, addr3)]
                    }
                }
            }
        }
        case IORING_OP_RECV_ZC { in fd, len, msg_flags, zcrx_ifq_idx }
        case IORING_OP_EPOLL_WAIT { in fd, len; addr -> async struct epoll_event[len] }
        case IORING_OP_PIPE { in pipe_flags, file_index; addr -> async int[2] }

        since 6.7 case IORING_OP_READ_MULTISHOT { in fd, off, len, rw_flags }
        since 6.7 case IORING_OP_WAITID { in fd, len, file_index; addr2 -> async siginfo_t }
        since 6.7 case IORING_OP_FUTEX_WAKE { in fd, addr, addr2, addr3 }
        since 6.7 case IORING_OP_FUTEX_WAIT { in fd, addr2, addr3; addr -> in u32 }
        since 6.7 case IORING_OP_FUTEX_WAITV {
            in len
            addr -> in struct futex_waitv[len <= FUTEX_WAITV_MAX ? len : 0] { uaddr -> in u32 }
        }
        since 6.8 case IORING_OP_FIXED_FD_INSTALL { in fd, install_fd_flags }
        since 6.9 case IORING_OP_FTRUNCATE { in fd, off }
        since 6.11 case IORING_OP_BIND {
            in fd, addr2
            addr -> local_address(socket_of(flags, fd)) within addr2
        }
        since 6.11 case IORING_OP_LISTEN { in fd, len }
    }
    switch opcode {
        case IORING_OP_READ, IORING_OP_READ_FIXED, IORING_OP_READV, IORING_OP_READV_FIXED {
            if attr_type_mask & IORING_RW_ATTR_FLAG_PI {
                attr_ptr -> in struct io_uring_attr_pi { addr -> async byte[len] }
            }
        }
        case IORING_OP_WRITE, IORING_OP_WRITE_FIXED, IORING_OP_WRITEV, IORING_OP_WRITEV_FIXED {
            if attr_type_mask & IORING_RW_ATTR_FLAG_PI {
                attr_ptr -> in struct io_uring_attr_pi { addr -> in byte[len] }
            }
        }
    }
    ignore *
}

struct received_header {
    ptr msg_name; int msg_namelen; ptr msg_iov; size msg_iovlen
    ptr msg_control; size msg_controllen; int msg_flags
}

# A multishot receive puts the name and the control messages in the buffer that it picks.
shape message_received_later(picks_buffer, is_multishot) = struct received_header {
    if !picks_buffer {
        in msg_iovlen
        if msg_iovlen { msg_iov -> scattered_later(msg_iovlen) }
    }
    if !is_multishot {
        if msg_name { in msg_namelen; msg_name -> async byte[msg_namelen] }
        if msg_control { in msg_controllen; msg_control -> async byte[msg_controllen] }
        async msg_flags, msg_namelen, msg_controllen
    }
}
