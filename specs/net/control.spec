# Control messages: net/core/scm.c, net/ipv4/ip_sockglue.c and net/ipv6/datagram.c.
define _GNU_SOURCE
include <sys/socket.h>
include <netinet/in.h>
include <linux/sctp.h>

# From Linux 6.5, in no header of the kernel's.
const SCM_PIDFD = 4

const payload_size(length) = length - sizeof(struct cmsghdr)

# Most payloads are one number or plain bytes. The cases are those with fields that go unread.
shape sent_control = in struct cmsghdr[] step align(cmsg_len, sizeof(long)) {
    let length = payload_size(cmsg_len)
    if cmsg_level == IPPROTO_IP && cmsg_type == IP_PKTINFO {
        tail: in struct in_pktinfo within length { ignore ipi_addr }
    } else if cmsg_level == IPPROTO_SCTP && cmsg_type == SCTP_SNDRCV {
        tail: struct sctp_sndrcvinfo within length {
            in sinfo_stream, sinfo_flags, sinfo_ppid, sinfo_context, sinfo_timetolive
            ignore *
        }
    } else if cmsg_level == IPPROTO_SCTP && cmsg_type == SCTP_PRINFO {
        tail: in struct sctp_prinfo within length
    } else if cmsg_level == SOL_RDS {
        # Its requests hold holes and pointers that no spec describes.
        ignore tail
    } else {
        tail: in byte[length]
    }
}

# The kernel skips the padding after each message.
shape received_control = struct cmsghdr[] step align(cmsg_len, sizeof(long)) {
    out *
    tail: out byte[payload_size(cmsg_len)]
    if cmsg_level == SOL_SOCKET && (cmsg_type == SCM_RIGHTS || cmsg_type == SCM_PIDFD) {
        tail: out fd[] within payload_size(cmsg_len) { if value >= 0 { creates fd value } }
    }
}
